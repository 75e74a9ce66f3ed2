// Replaces `Math.random`, which takes no seed, with the sfc32 generator.

let a = 0;
let b = 0;
let c = 0;
let counter = 0;

/** @param {number} seed A whole number below 2^53. */
export function seedRandom(seed) {
  [a, b, c, counter] = [0, seed | 0, (seed / 2 ** 32) | 0, 1];
  // Seeds that are alike take some steps to drift apart.
  for (let step = 0; step < 15; step++) nextWord();
}

/** @returns {number} 32 random bits. */
function nextWord() {
  const word = (a + b + counter) | 0;
  a = b ^ (b >>> 9);
  b = (c + (c << 3)) | 0;
  c = (((c << 21) | (c >>> 11)) + word) | 0;
  counter = (counter + 1) | 0;
  return word >>> 0;
}

// At import, so that code which keeps hold of the function follows each game's seed too.
seedRandom(0);
Math.random = () => ((nextWord() >>> 11) * 2 ** 32 + nextWord()) / 2 ** 53;
