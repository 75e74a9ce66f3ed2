export const GREETING = "grüß";

export function divide(chips) {
  return BigInt(chips) / 0n;
}
