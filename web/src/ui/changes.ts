import { useEffect, useState } from "preact/hooks";

/** Redraws the components that show some state which lives outside them all. */
export class Changes {
  private readonly redraws = new Set<(fresh: object) => void>();

  tell = () => {
    for (const redraw of this.redraws) redraw({});
  };

  use() {
    const [, redraw] = useState({});
    useEffect(() => {
      this.redraws.add(redraw);
      redraw({}); // It may have changed since it was drawn.
      return () => this.redraws.delete(redraw);
    }, []);
  }
}
