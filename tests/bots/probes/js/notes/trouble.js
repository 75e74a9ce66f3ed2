export const GREETING = "Égr7ü♠ß".replace(/\p{Lu}|[\P{L}]/gu, "");

export function divide(chips) {
  return BigInt(chips) / 0n;
}
