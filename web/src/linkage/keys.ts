import type { Key } from "../form/fields";

export const circleKeys: Key[] = [
  { key: ["path", "circle", "x"], label: "Centre x", example: "350 mm" },
  { key: ["path", "circle", "y"], label: "Centre y", example: "350 mm" },
  { key: ["path", "circle", "radius"], label: "Radius", example: "100 mm" },
];

export const pointKeys: Key[] = [
  { key: ["path", "unit"], label: "Unit of the points", example: "mm", hint: "If their headings have none" },
  { key: ["path", "tolerance"], label: "Smooth to within", example: "0.1 mm", hint: "Default: their scatter" },
];

export const sizeKeys: Key[] = [
  { key: ["links", "l3"], label: "Coupler l3", example: "420 mm", kind: "list" },
  { key: ["links", "l4"], label: "Servo arm l4", example: "300 mm", kind: "list" },
  { key: ["links", "l5"], label: "Frame l5", example: "500 mm", kind: "list" },
  { key: "crank_speed", label: "Crank speed", example: "15 rpm" },
  { key: ["links", "branch"], label: "Crank turns", choices: ["ccw", "cw"], otherwise: "more evenly" },
  { key: ["links", "elbow"], label: "Servo elbow", choices: ["right", "left"], otherwise: "right (default)" },
];

export const layoutKeys: Key[] = [
  { key: ["frame", "x"], label: "Crank pivot x", example: "0 mm", kind: "list" },
  { key: ["frame", "y"], label: "Crank pivot y", example: "0 mm", kind: "list" },
  { key: ["frame", "angle"], label: "Frame angle", example: "0", kind: "list" },
  { key: ["path", "reverse"], label: "Reverse the path", kind: "flag" },
  { key: ["links", "tolerance"], label: "Length tolerance", example: "0.05 mm" },
  { key: ["servo_motor", "cam_steps"], label: "Cam steps", example: "360" },
];

export const loadKeys: Key[] = [
  { key: ["mass", "per_metre"], label: "Mass of a metre of link", example: "1.57 kg" },
  { key: ["mass", "payload"], label: "Payload", example: "0.5 kg" },
  { key: ["load", "gravity"], label: "Gravity", example: "9.81 m/s2", hint: "0 m/s2 if it lies flat" },
  { key: ["load", "drag"], label: "Drag on the tool", example: "5 N" },
  { key: ["load", "force_x"], label: "Force along x", example: "0 N" },
  { key: ["load", "force_y"], label: "Force along y", example: "-10 N" },
];

export const motorKeys: Key[] = ["Crank", "Servo"].flatMap((name) => {
  const table = `${name.toLowerCase()}_motor`;
  return [
    { key: [table, "ratio"], label: `${name} gear ratio`, example: "50" },
    { key: [table, "inertia"], label: `${name} motor inertia`, example: "0.3 kg cm2" },
    { key: [table, "efficiency"], label: `${name} gear efficiency`, example: "0.9" },
    { key: [table, "friction"], label: `${name} friction`, example: "0.1 N m" },
  ];
});

const range = (key: string, label: string, example: string): Key => ({ key, label, example, kind: "list" });

export const designKeys: Key[] = [
  range("l3", "Range of l3", "200 mm; 600 mm"),
  range("l4", "Range of l4", "100 mm; 300 mm"),
  range("l5", "Range of l5", "200 mm; 600 mm"),
  {
    key: "objective",
    label: "Minimise the servo's",
    choices: ["peak-acceleration", "rms-torque", "peak-power"],
    otherwise: "rms-acceleration",
  },
  { key: "min_transmission_angle", label: "Least transmission angle", example: "30" },
  { key: "mode", label: "Search", choices: ["paper"], otherwise: "dense" },
];

export const moreDesignKeys: Key[] = [
  range("x", "Range of pivot x", "-50 mm; 50 mm"),
  range("y", "Range of pivot y", "-50 mm; 50 mm"),
  range("angle", "Range of frame angle", "-30; 30"),
  { key: "elbow", label: "Elbows to try", choices: ["either"], otherwise: "as above" },
  { key: "margin", label: "Margin from dead poses", example: "20 mm", hint: "Default: 4 % of l2" },
  { key: "double_crank", label: "Double crank", kind: "flag", otherwise: "yes (default)" },
];

export const laws = [
  ["model-inverse", "Model-inverse"],
  ["pd", "Closed-loop PD"],
  ["exponential-d", "Exponential-gain D"],
] as const;

export const learnKeys: Key[] = [
  { key: "trials", label: "Trials", example: "6" },
  { key: "rate", label: "Sample rate", example: "1 kHz" },
  { key: "kp", label: "kp (N m/rad)", example: "50" },
  { key: "kd", label: "kd (N m s/rad)", example: "2" },
  { key: "encoder_counts", label: "Encoder counts a turn", example: "131072" },
  { key: "servo_only", label: "Servo only", kind: "flag" },
];

export const moreLearnKeys: Key[] = [
  { key: "filter", label: "Filter", example: "15 Hz" },
  { key: "mass_error", label: "Error in the model's masses", example: "0.2" },
  { key: "disturbance", label: "Disturbance", example: "1 N m" },
  { key: "start", label: "First feed-forward", choices: ["zero", "model"] },
];
