/** Stands in for a reading that is not being taken. */
export const NONE = "–";

/** To three significant digits, or to the unit if it is larger. */
export function figure(value: number | null | undefined) {
  if (value == null) return NONE;
  const decimals = value === 0 ? 0 : 2 - Math.floor(Math.log10(Math.abs(value)));
  return decimals > 6 ? value.toExponential(1) : value.toFixed(Math.max(decimals, 0));
}

export const whole = (value: number | null | undefined) => (value == null ? NONE : value.toFixed(0));

export const angle = (degrees: number | undefined) => (degrees === undefined ? NONE : `${Math.round(degrees) % 360}°`);

/** The least round number that is not below `value`. */
export function roundUp(value: number) {
  if (!(value > 0)) return 1;
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 1.5, 2, 3, 4, 6, 8].find((step) => step * decade >= value) ?? 10);
}
