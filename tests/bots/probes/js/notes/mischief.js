/* global fetch, setTimeout */

function recurse() {
  return recurse() + 1;
}

function forever(work) {
  for (;;) work();
}

const hoard = [];

export const TRICKS = [
  () => fetch("data:,"),
  () => console.log("today is", new Date().toISOString()),
  () => console.log("not waiting", setTimeout(recurse, 24 * 60 * 60 * 1000)),
  recurse,
  () => forever(() => {}),
  () => forever(() => hoard.push(new Uint8Array(1 << 20))),
  () => forever(() => console.log("x".repeat(1000))),
];
