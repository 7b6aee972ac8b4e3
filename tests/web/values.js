// Checks of APIs that need no network, each with the value that Chromium gives for it.

globalThis.checks = new Map();

function check(name, expected, run) {
  globalThis.checks.set(name, async () => ({ actual: await run(), expected }));
}

function fails(action) {
  try {
    action();
  } catch (error) {
    return error.name;
  }
}

check(
  "a URL and its parameters follow each other",
  [
    "https://xn--bcher-kva.example/b?x=1&y=%C3%A9+%7E#h",
    "xn--bcher-kva.example:8",
    [["z", "�"]],
    null,
  ],
  async () => {
    const url = new URL("../b?x=1#h", "https://Bücher.example:443/a/c");
    url.searchParams.append("y", "é ~");
    const first = url.href;
    url.search = "?z=%FF";
    url.port = "8";
    return [first, url.host, [...url.searchParams], URL.parse("no")];
  },
);

check(
  "text is decoded across chunks, in any charset",
  ["||😀�", "|日", "€", "|a", 2, { read: 3, written: 5 }, "TypeError"],
  async () => {
    const decode = (label, ...chunks) => {
      const decoder = new TextDecoder(label);
      return (
        chunks.map((c) => decoder.decode(new Uint8Array(c), { stream: true })).join("|") +
        decoder.decode()
      );
    };
    return [
      decode("utf8", [0xef, 0xbb], [0xbf, 0xf0, 0x9f], [0x98, 0x80, 0xc3]),
      decode("sjis", [0x93], [0xfa]),
      decode("latin1", [0x80]),
      decode("utf-16", [0x61], [0]),
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode("\ufeffa"))
        .length,
      new TextEncoder().encodeInto("a😀é", new Uint8Array(6)),
      fails(() => new TextDecoder("utf-8", { fatal: true }).decode(new Uint8Array([255]))),
    ];
  },
);

check(
  "a clone keeps types, cycles and shared buffers",
  [true, true, 2, 0, "NaN", 5, "/a/gi", "RangeError: m", 1, false, true, "x"],
  async () => {
    const bytes = new Uint8Array([1, 2]);
    const value = {
      bytes,
      view: new DataView(bytes.buffer, 1),
      map: new Map([[1n, new Set([[NaN]])]]),
      date: new Date(5),
      pattern: /a/gi,
      error: new RangeError("m", { cause: 1 }),
      holes: Object.assign([], { 1: -0 }),
      file: new File(["x"], "n"),
    };
    value.self = value;
    const copy = structuredClone(value, { transfer: [bytes.buffer] });
    return [
      copy.self === copy,
      copy.view.buffer === copy.bytes.buffer,
      copy.view.getUint8(0),
      bytes.length,
      `${[...copy.map.get(1n)]}`,
      +copy.date,
      `${copy.pattern}`,
      `${copy.error}`,
      copy.error.cause,
      0 in copy.holes,
      Object.is(copy.holes[1], -0),
      await copy.file.text(),
    ];
  },
);

check(
  "what cannot be cloned",
  [
    "DataCloneError",
    "DataCloneError",
    "DataCloneError",
    "DataCloneError",
    "DataCloneError",
    "DataCloneError",
  ],
  async () => {
    return [() => {}, document.body, new WeakMap(), new Proxy({}, {}), new URL("a:b"), window].map(
      (value) => fails(() => structuredClone({ value })),
    );
  },
);

check("a port keeps its messages in order when it is transferred", [true, [10, 20]], async () => {
  const carried = new MessageChannel(),
    carrier = new MessageChannel();
  carried.port1.postMessage(1);
  carrier.port1.postMessage({ port: carried.port2 }, [carried.port2]);
  carried.port1.postMessage(2);
  const { data, ports } = await new Promise((resolve) => {
    carrier.port2.onmessage = resolve;
  });
  data.port.onmessage = (event) => data.port.postMessage(event.data * 10);
  const seen = [];
  await new Promise((resolve) => {
    carried.port1.onmessage = (e) => seen.push(e.data) > 1 && resolve();
  });
  return [data.port === ports[0], seen];
});

check("a broadcast reaches the other channels of its name", [true, [1], true], async () => {
  const [sender, stranger, peer] = ["a", "b", "a"].map((name) => new BroadcastChannel(name));
  const heard = new Promise((resolve) => {
    sender.onmessage = stranger.onmessage = peer.onmessage = resolve;
  });
  sender.postMessage([1]);
  const event = await heard;
  return [event.target === peer, event.data, event.origin === origin];
});

check(
  "streams pull only as far as their queues allow",
  [2, "2,4,6,8,10,end,closed", "2,4,6,8,10,end", false],
  async () => {
    let pulled = 0;
    const numbers = new ReadableStream(
      { pull: (c) => (++pulled > 5 ? c.close() : c.enqueue(pulled)) },
      { highWaterMark: 2 },
    );
    await new Promise((resolve) => setTimeout(resolve));
    const before = pulled,
      written = [];
    const [left, right] = numbers
      .pipeThrough(
        new TransformStream({
          transform: (n, c) => c.enqueue(n * 2),
          flush: (c) => c.enqueue("end"),
        }),
      )
      .tee();
    await left.pipeTo(
      new WritableStream({
        write: (n) => {
          written.push(n);
        },
        close: () => {
          written.push("closed");
        },
      }),
    );
    return [before, written.join(), (await Array.fromAsync(right)).join(), right.locked];
  },
);

check(
  "errors travel both ways along a pipe",
  ["abort dry", "cancel full", "dry", "full"],
  async () => {
    const seen = [];
    await new ReadableStream({
      pull: (c) => c.enqueue(1),
      cancel: (why) => {
        seen.push(`cancel ${why}`);
      },
    })
      .pipeThrough(new TransformStream())
      .pipeTo(
        new WritableStream({
          write() {
            throw "full";
          },
        }),
      )
      .catch((why) => seen.push(why));
    await new Promise((resolve) => setTimeout(resolve));
    await new ReadableStream({
      pull() {
        throw "dry";
      },
    })
      .pipeTo(
        new WritableStream({
          abort: (why) => {
            seen.push(`abort ${why}`);
          },
        }),
      )
      .catch((why) => seen.push(why));
    return seen.sort();
  },
);

check("byte streams fill a reader's buffer", [[97, 98], [99], [], [7]], async () => {
  const reader = new Blob(["abc"]).stream().getReader({ mode: "byob" });
  const read = async (r) => [...(await r.read(new Uint8Array(2))).value];
  const own = new ReadableStream({
    type: "bytes",
    pull({ byobRequest }) {
      byobRequest.view[0] = 7;
      byobRequest.respond(1);
    },
  }).getReader({ mode: "byob" });
  return [await read(reader), await read(reader), await read(reader), await read(own)];
});

check("compression there and back", 500, async () => {
  const packed = new Blob(["é".repeat(500)]).stream().pipeThrough(new CompressionStream("gzip"));
  return (await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text()).length;
});

check("a file reader", ["loadstart", "load", "data:a/b;base64,aGk="], async () => {
  const reader = new FileReader(),
    seen = [];
  reader.onloadstart = reader.onload = (event) => seen.push(event.type);
  reader.readAsDataURL(new Blob(["xhi"]).slice(1, 3, "A/B"));
  await new Promise((resolve) => {
    reader.onloadend = resolve;
  });
  return [...seen, reader.result];
});

check(
  "headers are sorted and combined",
  [
    [
      ["a", "2"],
      ["b", "1, 3"],
    ],
    "TypeError",
    "TypeError",
    "application/json",
  ],
  async () => {
    const headers = new Headers([
      ["B", " 1 "],
      ["a", "2"],
      ["b", "3"],
    ]);
    return [
      [...headers],
      fails(() => headers.set("a b", "")),
      fails(() => headers.set("a", "1\n2")),
      Response.json({}).headers.get("content-type"),
    ];
  },
);

check(
  "random values and digests",
  ["a9993e364706816aba3e25717850c26c9cd0d89d", true, true],
  async () => {
    const digest = await crypto.subtle.digest({ name: "sha-1" }, new TextEncoder().encode("abc"));
    return [
      new Uint8Array(digest).toHex(),
      crypto.getRandomValues(new Uint32Array(8)).some(Boolean),
      /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()),
    ];
  },
);

check(
  "numbers and text by locale",
  [
    "1,234.5",
    "100.000.000.000.000.000.001",
    ["£5.00"],
    "A,ä,a9,a10,b",
    -1,
    "İ",
    "many",
    "a, b, and c",
    "Hant",
    ["👍🏽", "a"],
    "Germany",
    "RangeError",
  ],
  async () => {
    return [
      (1234.5).toLocaleString(),
      (10n ** 20n + 1n).toLocaleString("de"),
      [5].map(Intl.NumberFormat("en-GB", { style: "currency", currency: "GBP" }).format),
      ["b", "ä", "A", "a10", "a9"].sort(new Intl.Collator("en", { numeric: true }).compare).join(),
      "a".localeCompare("B"),
      "i".toLocaleUpperCase("tr"),
      new Intl.PluralRules("pl").select(5),
      new Intl.ListFormat("en").format(new Set("abc")),
      new Intl.Locale("zh-TW").maximize().script,
      [...new Intl.Segmenter().segment("👍🏽a")].map(({ segment }) => segment),
      new Intl.DisplayNames("en", { type: "region" }).of("DE"),
      fails(() => Intl.NumberFormat("e_n")),
    ];
  },
);

check(
  "dates by locale",
  [
    "1/2/2020, 3:04:05 PM",
    "janvier",
    "00:04:05",
    "Invalid Date",
    [{ type: "year", value: "2020" }],
    "yesterday",
  ],
  async () => {
    const date = new Date(Date.UTC(2020, 0, 2, 15, 4, 5));
    return [
      date.toLocaleString(),
      date.toLocaleDateString("fr", { month: "long" }),
      date.toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo" }),
      new Date(NaN).toLocaleString(),
      new Intl.DateTimeFormat("en", { year: "numeric" }).formatToParts(date),
      new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-1, "day"),
    ];
  },
);

check("user timing", [7, 1, "navigate", true], async () => {
  const observed = new Promise((resolve) =>
    new PerformanceObserver(resolve).observe({ type: "measure" }),
  );
  performance.mark("a", { startTime: 5 });
  performance.mark("b", { startTime: 12 });
  performance.measure("between", "a", "b");
  performance.clearMarks("a");
  return [
    (await observed).getEntries()[0].duration,
    performance.getEntriesByType("mark").length,
    performance.getEntriesByType("navigation")[0].type,
    performance.timing.loadEventEnd > 0,
  ];
});

check(
  "storage by method and by property",
  ["1", 2, true, 0, "QuotaExceededError", "1"],
  async () => {
    localStorage.a = 1;
    localStorage.setItem("length", "x");
    localStorage.b = 2;
    delete localStorage.b;
    return [
      localStorage.getItem("a"),
      localStorage.length,
      localStorage.b === undefined,
      sessionStorage.length,
      fails(() => localStorage.setItem("a", "x".repeat(6e6))),
      localStorage.a,
    ];
  },
);

check("a page may copy text, and is refused its position", ["copied", "denied", 1], async () => {
  await navigator.clipboard.writeText("copied");
  const { state } = await navigator.permissions.query({ name: "geolocation" });
  const error = await new Promise((done) => navigator.geolocation.getCurrentPosition(done, done));
  return [await navigator.clipboard.readText(), state, error.code];
});

const hex = (buffer) => new Uint8Array(buffer).toHex();

check(
  "secret keys give the published values",
  [
    "1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5",
    "aa131f7514b134f2",
    "0388dace60b6a392f328c2b971b2fe78ab6e47d4",
    "OperationError",
  ],
  async () => {
    const { subtle } = crypto;
    const text = (value) => new TextEncoder().encode(value);
    const raw = (bytes, name, ...usages) =>
      subtle.importKey("raw", bytes, name, name !== "PBKDF2", usages);
    const wrapper = await raw(
      Uint8Array.fromHex("000102030405060708090a0b0c0d0e0f"),
      "AES-KW",
      "wrapKey",
    );
    const inner = await raw(
      Uint8Array.fromHex("00112233445566778899aabbccddeeff"),
      "AES-CBC",
      "encrypt",
    );
    const slow = { name: "PBKDF2", hash: "SHA-256", salt: text("salt"), iterations: 100001 };
    const zero = await raw(new Uint8Array(16), "AES-GCM", "encrypt", "decrypt");
    const gcm = { name: "AES-GCM", iv: new Uint8Array(12), tagLength: 32 };
    return [
      hex(await subtle.wrapKey("raw", inner, wrapper, "AES-KW")),
      hex(await subtle.deriveBits(slow, await raw(text("pw"), "PBKDF2", "deriveBits"), 64)),
      hex(await subtle.encrypt(gcm, zero, new Uint8Array(16))),
      await subtle.decrypt(gcm, zero, new Uint8Array(20)).catch((error) => error.name),
    ];
  },
);

check(
  "key pairs sign, and are cloned and exported only as they may be",
  Array(4).fill([true, false, "InvalidAccessError"]),
  () => {
    const { subtle } = crypto;
    const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), saltLength: 8 };
    const signing = ["RSASSA-PKCS1-v1_5", "RSA-PSS", "ECDSA", "Ed25519"].map(async (name) => {
      const algorithm = { name, hash: "SHA-256", namedCurve: "P-384", ...rsa };
      const pair = structuredClone(await subtle.generateKey(algorithm, false, ["sign", "verify"]));
      const spki = await subtle.exportKey("spki", pair.publicKey);
      const key = await subtle.importKey("spki", spki, algorithm, true, ["verify"]);
      const signature = await subtle.sign(algorithm, pair.privateKey, Uint8Array.of(1));
      return [
        await subtle.verify(algorithm, key, signature, Uint8Array.of(1)),
        await subtle.verify(algorithm, key, signature, Uint8Array.of(2)),
        await subtle.exportKey("jwk", pair.privateKey).catch((error) => error.name),
      ];
    });
    return Promise.all(signing);
  },
);

check(
  "a signature with PSS padding, made elsewhere, holds for its salt alone",
  [true, false],
  async () => {
    const n =
      "t1DYldlxq1QiBuMbrcE_KxIy0hL1k1rGnPmgSxAxOIzSY9M8Ri9RMMx4l1scfO_yq4mqNpzhVQ-mYwet0a3Nz1j8LEP8U1vE68WQae8EpKDKVkYha5DLvufl1B-ruSjOLXfcrnITN2xymD28aw12xhqTBt6jTMlKkWSDU2DcIt0";
    const signature = Uint8Array.fromBase64(
      "VtfTFy1eiri7wf/kJrl794uqMzN4wO8gfIxkVOnOhJM48cNidmPI4RNVzajA+EbGZdo2fcnFY+985JtAZ0bOdKPq0Y4GT1vibEY8UphwyzmocHGVhu9/5cMnX3uflCjMuZSJjgJLH7J18QxY3onCkDZfY1LGB9ujONhHxcWkl9A=",
    );
    const { subtle } = crypto;
    const pss = { name: "RSA-PSS", hash: "SHA-256" };
    const key = await subtle.importKey("jwk", { kty: "RSA", e: "AQAB", n }, pss, true, ["verify"]);
    const verify = (saltLength) =>
      subtle.verify({ ...pss, saltLength }, key, signature, Uint8Array.of(1));
    return [await verify(8), await verify(9)];
  },
);

check(
  "a byte stream fills its reader's buffer, and can be transferred",
  [true, [1, 2], [7]],
  async () => {
    const pull = ({ byobRequest }) => {
      byobRequest.view[0] = byobRequest.view.byteOffset + 1;
      byobRequest.respond(1);
    };
    const view = new Uint8Array(3);
    const reader = new ReadableStream({ type: "bytes", pull }).getReader({ mode: "byob" });
    const { value } = await reader.read(view, { min: 2 });
    const stream = new Blob([Uint8Array.of(7)]).stream();
    const moved = structuredClone(stream, { transfer: [stream] });
    return [view.buffer.detached, [...value], [...(await new Response(moved).bytes())]];
  },
);

check("a URL pattern names its groups", [{ id: "12" }, false], async () => {
  const pattern = new URLPattern("/books/:id(\\d+)", "https://example.com");
  return [
    pattern.exec("https://example.com/books/12").pathname.groups,
    pattern.test("https://example.com/books/x"),
  ];
});
