const strokes = {
  add: "M12 5v14M5 12h14",
  back: "M19 12H5m6-6-6 6 6 6",
  next: "M5 12h14m-6-6 6 6-6 6",
  check: "m5 13 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  edit: "M4 20l1-4L16 5l3 3L8 19z",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5m-5 4 5-5 5 5M5 20h14",
  play: "M7 5v14l12-7z",
  stop: "M6 6h12v12H6z",
  record: "M12 6a6 6 0 1 0 .01 0z",
  info: "M12 3a9 9 0 1 0 .01 0zM12 11v5m0-8v.01",
  warning: "M12 4 2.5 20h19zM12 10v4m0 3v.01",
  jobs: "M12 3a9 9 0 1 0 .01 0zM12 12l4-4M12 12v.01",
  spectrum: "M3 20h18M7 20V4m5 16v-9m5 9v-5",
  wave: "M2 12h3l3-8 4 16 4-12 2 4h4",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  linkage: "M4 20 3 12l9-8 9 7-2 9M2 20h4m11 0h4",
  light: "M12 8a4 4 0 1 0 .01 0zM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  gear: "M10 3h4l.5 3 1.5 1 3-1 2 3.5-2.4 1.7v1.6l2.4 1.7-2 3.5-3-1-1.5 1-.5 3h-4l-.5-3-1.5-1-3 1-2-3.5 2.4-1.7v-1.6L3 9.5 5 6l3 1 1.5-1zM12 10a2 2 0 1 0 .01 0z",
  curves: "M4 4v16h16M4 20C6 11 10 7 17 5M4 20c4-5 9-7 16-7",
  dark: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

export type IconName = keyof typeof strokes;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={strokes[name]} />
  </svg>
);
