import type { Key } from "../form/fields";
import type { TableKind } from "../form/TableList";

// The keys of a job file and a rotor file, as docs/job-file.md and docs/rotor.md describe them.

export const amplitudes = ["peak", "peak-to-peak", "rms"];

const position: Key = { key: "position", label: "Position on the shaft", example: "210 mm" };
const mounted: Key = { key: "mounted", label: "Mounted, from the top", example: "45 L" };

export const sensorKeys = {
  always: [
    {
      key: "unit",
      label: "Unit",
      choices: ["mm/s", "in/s", "um", "mil", "mm", "g", "m/s2", "N", "lbf", "V", "counts"],
    },
    { key: "channel", label: "Channel", example: "2", hint: "If not the sensor's name" },
  ],
  geometry: [position, mounted],
  more: [
    { key: "amplitude", label: "Amplitude", choices: amplitudes, otherwise: "as the job" },
    { key: "sensitivity", label: "Sensitivity", example: "100 mV/g", hint: "For a recording in volts" },
    { key: "gain", label: "Gain", example: "1" },
    { key: "offset", label: "Offset", example: "0" },
    { key: "recorded_unit", label: "Recorded unit", example: "g" },
    { key: "delay", label: "Delay", example: "0.8 ms" },
    { key: "highpass", label: "AC coupling corner", example: "10 Hz" },
    { key: "runout", label: "Runout", example: "12 @ 30" },
    { key: "importance", label: "Importance", example: "1", hint: "0 ignores the sensor" },
    { key: "angle", label: "Angle from +x", example: "90", hint: "In place of “Mounted”" },
    { key: "inverted", label: "Positive is away from it", kind: "flag" },
    { key: "target", label: "Measures", choices: ["shaft", "housing", "relative"], otherwise: "as usual for its unit" },
  ],
} satisfies Record<string, Key[]>;

export const planeKeys = {
  always: [
    { key: "radius", label: "Radius of weights", example: "40 mm" },
    { key: "holes", label: "Holes", kind: "list", example: "16", hint: "How many, or their angles" },
  ],
  geometry: [position],
  more: [
    { key: "blades", label: "Blades", kind: "list", example: "7", hint: "In place of holes" },
    { key: "first_hole", label: "Angle of hole 1", example: "0" },
    { key: "blocked", label: "Blocked holes", kind: "list", example: "3; 4" },
    { key: "max_mass", label: "Most mass", example: "20 g" },
    { key: "stock", label: "Stock sizes", kind: "list", example: "0.5 g; 1 g" },
    { key: "max_per_hole", label: "Most pieces in a hole", example: "1" },
    { key: "max_mass_per_hole", label: "Most mass in a hole", example: "5 g" },
    { key: "max_pieces", label: "Most pieces", example: "4" },
    { key: "tolerance", label: "Close enough", example: "1 %" },
    { key: "fit_radius", label: "Fit at another radius", example: "60 mm" },
    { key: "existing", label: "Weights found on it", kind: "list", example: "5 g @ 30" },
    { key: "combine", label: "Combine with those", kind: "flag" },
    { key: "keep_fitted", label: "Keep the last run's on", kind: "flag" },
    { key: "locked", label: "Locked", kind: "list", example: "true", hint: "Or the weight that it carries" },
    { key: "remove", label: "Remove metal", kind: "flag", otherwise: "only if drilled" },
    { key: ["drill", "diameter"], label: "Drill diameter", example: "8 mm" },
    { key: ["drill", "density"], label: "Density drilled", example: "7850 kg/m3" },
    { key: ["drill", "point_angle"], label: "Drill point angle", example: "118" },
    { key: ["drill", "max_depth"], label: "Deepest hole", example: "12 mm" },
    { key: ["drill", "direction"], label: "Drill direction", choices: ["radial"], otherwise: "axial (default)" },
  ],
} satisfies Record<string, Key[]>;

export const tachKeys = {
  always: [
    { key: "channel", label: "Channel", example: "1", hint: "Found if left empty" },
    { key: "edge", label: "Edge", choices: ["falling"], otherwise: "rising (default)" },
  ],
  geometry: [mounted, { key: "tape", label: "Tape's angle", example: "0", hint: "From the weights' zero" }],
  more: [
    { key: "angle", label: "Zero mark's angle from +x", example: "0", hint: "In place of “Mounted” and the tape" },
    { key: "inverted", label: "Pulse is inverted", kind: "flag" },
    { key: "pulses_per_turn", label: "Pulses a turn", example: "1" },
  ],
} satisfies Record<string, Key[]>;

export const calibrationKeys: Key[] = [
  { key: "gain", label: "Sensor gain", example: "2 %" },
  { key: "phase", label: "Phase, degrees", example: "2" },
  { key: "sensor_angle", label: "Sensor angle, degrees", example: "2" },
  { key: "mass", label: "Rotor mass", example: "2 %" },
];

export const runKeys: Key[] = [
  { key: "speed", label: "Speed", example: "1460 rpm", hint: "Found from a recording" },
  { key: "condition", label: "Condition", example: "full load" },
  { key: "sweep", label: "Run-up or coast-down", kind: "flag", otherwise: "as usual" },
  { key: "slow_roll", label: "Slow roll, for runout", kind: "flag" },
];

/** What is taken from a run's recording. */
export const recordingKeys: Key[] = [
  { key: "group", label: "Group or segment", kind: "list", hint: "In a TDMS, UFF or LVM file" },
  { key: "variable", label: "MAT variable", kind: "list", example: "data{2}" },
  { key: "sheet", label: "Sheet", kind: "list" },
  { key: "from", label: "From", example: "2 s" },
  { key: "to", label: "Until", example: "12 s" },
  { key: "only", label: "Only the channels", kind: "list", example: "x; tach" },
  { key: "with", label: "More channels in", kind: "list", example: "files/tach.wav" },
];

/** For a recording that does not give its time. These may also stand for a whole job. */
export const timeKeys: Key[] = [
  { key: "rate", label: "Sample rate", example: "2560 Hz", hint: "For files with no time column" },
  { key: "time_column", label: "Column of times", example: "1" },
  { key: "interval_column", label: "Column of intervals", example: "4" },
  { key: "time_unit", label: "That column is in", choices: ["s", "ms", "us", "ns"], otherwise: "as headed" },
];

export const vectorTableKeys: Key[] = [
  { key: "speeds", label: "Speeds to use", kind: "list", example: "1500 rpm", hint: "With ; between several. If empty, as before" },
  { key: "slow_roll_speed", label: "Slow-roll row", example: "250 rpm", hint: "In one run, for runout" },
];

export const solveKeys: Key[] = [
  {
    key: "objective",
    label: "Objective",
    choices: ["least-squares", "min-max", "robust", "least-weight", "worst-case"],
    otherwise: "default",
  },
  { key: "limit", label: "Hold vibration under", example: "2 mm/s" },
  { key: "minimise", label: "Minimise only", kind: "list", hint: "Names of sensors" },
  { key: "repeatability", label: "Readings repeat to", example: "2 %" },
  { key: "independence", label: "Least independence", example: "0.2" },
  { key: "static_couple", label: "Give static and couple", kind: "flag" },
];

export const verdictKeys = {
  always: [
    { key: ["verdict", "limit"], label: "1X vibration limit", example: "2 mm/s" },
    { key: ["verdict", "grade"], label: "ISO 21940-11 grade", choices: ["G0.4", "G1", "G2.5", "G6.3", "G16", "G40"] },
    { key: ["machine", "mass"], label: "Rotor mass", example: "85 kg", hint: "For a grade" },
    { key: ["machine", "speed"], label: "Top service speed", example: "2950 rpm", hint: "For a grade" },
  ],
  more: [
    { key: ["verdict", "unbalance"], label: "Unbalance limit", example: "50 g mm" },
    { key: ["verdict", "api"], label: "API 4W/N", kind: "flag" },
    { key: ["verdict", "modal"], label: "Modal limits", kind: "flag" },
    { key: ["machine", "bearings"], label: "Bearing positions", kind: "list", example: "0 mm; 800 mm" },
    { key: ["machine", "mass_centre"], label: "Centre of mass", example: "400 mm" },
    { key: ["verdict", "zones", "power"], label: "ISO 20816-3: power", example: "75 kW" },
    { key: ["verdict", "zones", "support"], label: "ISO 20816-3: support", choices: ["rigid", "flexible"] },
    { key: ["verdict", "zones", "accept"], label: "ISO 20816-3: worst zone", choices: ["A", "B", "C"] },
  ],
} satisfies Record<string, Key[]>;

export const materialKey: Key = {
  key: "material",
  label: "Material",
  choices: ["steel", "stainless-steel", "aluminium", "titanium"],
};

export const rotorParts: TableKind[] = [
  {
    at: ["rotor", "shaft"],
    title: "Shaft, left to right",
    one: "section",
    keys: [
      { key: "length", label: "Length", example: "560 mm" },
      { key: "diameter", label: "Diameter", kind: "list", example: "10 mm" },
      { key: "bore", label: "Bore", kind: "list" },
    ],
    more: [materialKey],
  },
  {
    at: ["rotor", "disc"],
    title: "Discs",
    one: "disc",
    keys: [
      { ...position, label: "Position" },
      { key: "diameter", label: "Diameter", example: "75 mm" },
      { key: "width", label: "Width", example: "20 mm" },
    ],
    more: [
      { key: "mass", label: "Mass", example: "0.98 kg", hint: "In place of its sizes" },
      { key: "polar_inertia", label: "Polar inertia", example: "0.0012 kg m2" },
      { key: "diametral_inertia", label: "Diametral inertia", example: "0.0006 kg m2" },
      materialKey,
    ],
  },
  {
    at: ["rotor", "bearing"],
    title: "Bearings",
    one: "bearing",
    keys: [
      { ...position, label: "Position" },
      { key: "stiffness", label: "Stiffness", example: "3e6 N/m", hint: "If known" },
      { key: "damping", label: "Damping", example: "200 N s/m", hint: "If known" },
    ],
    more: [{ key: "housing_mass", label: "Housing mass", example: "0.3 kg" }],
  },
];

export const typedModes = (sensors: string[], planes: string[]): TableKind => ({
  at: ["mode"],
  title: "Modes from a modal test, if you have one",
  one: "mode",
  keys: [
    { key: "speed", label: "Critical speed", example: "2914 rpm" },
    { key: "damping", label: "Damping", example: "3 %" },
  ],
  more: [
    { key: "modal_mass", label: "Modal mass", example: "0.6 kg" },
    ...sensors.map((name) => ({ key: ["at_sensors", name], label: `Shape at sensor ${name}` })),
    ...planes.map((name) => ({ key: ["at_planes", name], label: `Shape at plane ${name}` })),
  ],
});
