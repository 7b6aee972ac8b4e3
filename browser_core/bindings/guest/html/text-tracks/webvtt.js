// https://w3c.github.io/webvtt/#file-parsing, without regions, style sheets and cue settings.

const TIME = String.raw`(?:(\d+):)?([0-5]\d):([0-5]\d\.\d{3})`;
const TIMINGS = String.raw`^[ \t]*${TIME}[ \t]*-->[ \t]*${TIME}(?!\d)`;

/** @param {string[]} parts */
const toSeconds = ([hours = "0", minutes, seconds]) => +hours * 3600 + +minutes * 60 + +seconds;

/**
 * @param {string} text
 * @returns {{ id: string, start: number, end: number, text: string }[] | null} Null if not WebVTT.
 */
export function parseWebVtt(text) {
  if (!/^WEBVTT(?:[ \t\r\n]|$)/.test(text)) return null;
  const timings = new RegExp(TIMINGS);
  const cues = [];
  /** @type {string[]} */
  let block = [];
  /** @type {{ id: string, start: number, end: number, lines: string[] } | null} */
  let cue = null;
  for (const line of text.split(/\r\n?|\n/).slice(1)) {
    if (line.includes("-->")) {
      const times = timings.exec(line);
      const id = block.length === 1 ? block[0] : "";
      block = [];
      cue = times && {
        id,
        start: toSeconds(times.slice(1)),
        end: toSeconds(times.slice(4)),
        lines: [],
      };
      if (cue) cues.push(cue);
    } else if (line === "") {
      [block, cue] = [[], null];
    } else {
      (cue?.lines ?? block).push(line);
    }
  }
  return cues.map(({ lines, ...rest }) => ({ ...rest, text: lines.join("\n") }));
}
