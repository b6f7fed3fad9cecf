import "./figure.css";

/** What the server's `figure_view` sends. */
export type Panels = { title: string; is_wide: boolean; svg: string }[];

export const Figure = ({ panels }: { panels: Panels }) => (
  <div class="figure">
    {panels.map((panel, i) => (
      <img
        key={i}
        class={panel.is_wide ? "wide" : ""}
        alt={panel.title}
        src={`data:image/svg+xml,${encodeURIComponent(panel.svg)}`}
      />
    ))}
  </div>
);
