const known = new Map<string, string>();

/** A colour of the theme as it is now, for a canvas. Asking the browser each time would lay the page out again. */
export function colour(name: string) {
  const root = document.documentElement;
  const key = `${root.dataset.theme} ${name}`;
  if (!known.has(key)) known.set(key, getComputedStyle(root).getPropertyValue(`--${name}`));
  return known.get(key) ?? "";
}
