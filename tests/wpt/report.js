// Stands in for testharnessreport.js, which WPT leaves to each browser's runner.

{
  const MOST_SHOWN = 20;
  const { setTimeout, timeout } = globalThis;
  const { promise, resolve } = Promise.withResolvers();

  setup({ output: false, explicit_timeout: true });
  add_completion_callback((subtests, harness) => {
    const failed = subtests.filter((subtest) => subtest.status !== subtest.PASS);
    // The ports, which some names hold, differ from run to run.
    const names = failed.map((subtest) => String(subtest.name).replace(/:\d{5}\b/g, ""));
    let digest = 0;
    for (const character of names.sort().join()) {
      digest = (digest * 31 + character.codePointAt(0)) % 36 ** 4;
    }
    const failures = failed.slice(0, MOST_SHOWN).map((subtest) => {
      return [subtest.name, subtest.message ?? subtest.format_status()];
    });
    if (harness.status === harness.ERROR) failures.unshift(["The harness", harness.message]);
    resolve({
      status: ["", "error", "timeout", "precondition"][harness.status],
      total: subtests.length,
      failed: failed.length,
      digest: digest.toString(36).padStart(4, "0"),
      failures: failures.map((texts) => texts.map((text) => String(text).slice(0, 200))),
    });
  });

  Object.defineProperty(globalThis, Symbol.for("report"), {
    value(/** @type {number} */ patienceMs) {
      setTimeout(() => timeout(), patienceMs);
      return promise;
    },
  });
}
