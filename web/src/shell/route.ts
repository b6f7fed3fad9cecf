import { useEffect, useState } from "preact/hooks";

const current = () => location.hash.split("/").slice(1);

/** The parts of the address after "#/". */
export function useRoute() {
  const [parts, setParts] = useState(current);
  useEffect(() => {
    const follow = () => {
      setParts(current());
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return parts;
}

export const linkTo = (...parts: (string | number)[]) => `#/${parts.join("/")}`;

export function goTo(...parts: (string | number)[]) {
  location.hash = linkTo(...parts);
}
