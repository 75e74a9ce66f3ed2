// Speeds up the code that componentize-js generates to pass text, which took half of a simple decision.
// Its version is pinned, so a part that is not found is our bug.

const SPLICER = "./node_modules/@bytecodealliance/componentize-js/lib/spidermonkey-embedding-splicer.js";

/** @type {[RegExp, string][]} */
const REPLACEMENTS = [
  // It counts a text's bytes one character at a time. Nothing reads the count of code points.
  [/^ {2}let len = 0;$[^]*?^ {2}\}$/m, "const len = TEXT_ENCODER_UTF8.encode(s).length, codepoints = 0;"],
  // These calls cost fuel even though they print nothing.
  [/^ *_debugLog\('[^;]*\);$/gm, ""],
  // The kit's `handle` never gives a promise.
  [/await (?=handle\()/, ""],
  // The line before has just made `dv` the view of the memory.
  [/dataView\(\$memory\)(?=\.getUint32\(ret \+ 4|\.setUint32\(arg2 \+ 4)/g, "dv"],
];

/** Changes what each later call of `componentize` generates. */
export async function useFasterBindings() {
  const { splicer } = await import(SPLICER);
  const { spliceBindings } = splicer;
  splicer.spliceBindings = (/** @type {unknown[]} */ ...parameters) => {
    const spliced = spliceBindings(...parameters);
    for (const [slow, fast] of REPLACEMENTS) {
      if (spliced.jsBindings.search(slow) < 0) throw new Error(`componentize-js generated no ${slow}`);
      spliced.jsBindings = spliced.jsBindings.replace(slow, fast);
    }
    return spliced;
  };
}
