// What src/report/monitor_json.cpp sends. A reading is absent whenever it is not being taken.
import type { Warning } from "../api";

export interface Channel {
  name: string;
  unit: string;
  amplitude_unit: string;
  is_keyphase: boolean;
  alarm: number | null;
  lacks_loopback: boolean;
  angle_deg?: number;
  mean?: number;
  overall?: number;
  clipped?: boolean;
  rpm?: number | null;
  amplitude?: number;
  phase_deg?: number;
}

export interface Alarm {
  kind: "vibration" | "overspeed";
  channel: string;
  unit: string;
  limit: number;
  highest: number;
  active: boolean;
  acknowledged: boolean;
}

export interface Recording {
  file: string;
  running: boolean;
  seconds: number;
  wanted_s: number | null;
  gaps: number;
  fault: string | null;
}

export interface Rig {
  target_rpm: number;
  top_rpm: number;
  sweep: { from_rpm: number; to_rpm: number; seconds: number };
  weight_angles: string;
  planes: { name: string; mass_g: number; angle_deg: number }[];
}

/** Value k lies at `first` + k × `step`. */
export interface Trace {
  first: number;
  step: number;
  values: number[];
}

export interface Path {
  x: number[];
  y: number[];
}

export interface Orbit {
  partner: number;
  directions_known: boolean;
  path: Path;
  marks: Path;
  first_order: Path;
}

export interface Scope {
  waveform: Trace;
  keyphase?: Trace;
  threshold: number | null;
  marks_ms: number[];
  orbit?: Orbit;
}

export interface BodePoint {
  rpm: number;
  amplitude: number;
  phase_deg: number;
}

export interface Waterfall {
  highest: number;
  step_hz: number;
  rows: { age_s: number; rpm: number | null; levels: number[] }[];
}

export interface Plots {
  spectrum: Trace;
  waterfall: Waterfall;
  bode: BodePoint[];
  now: BodePoint | null;
  slow_roll: BodePoint | null;
}

export interface Frame {
  /** "offline" is the page's own: the station has stopped answering. */
  state: "closed" | "starting" | "running" | "stalled" | "lost" | "ended" | "offline";
  revision: number;
  channels: Channel[];
  alarms: Alarm[];
  source?: string;
  title?: string;
  message?: string;
  phase?: "lag" | "lead";
  rate_hz?: number;
  gaps?: number;
  lost_s?: number;
  warnings?: Warning[];
  rpm?: number | null;
  why_no_speed?: string;
  doubts?: string[];
  recording?: Recording;
  rig?: Rig;
  scope?: Scope;
  plots?: Plots;
}
