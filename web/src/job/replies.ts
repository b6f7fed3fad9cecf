import type { Place, Warning } from "../api";
import type { Value } from "../form/document";
import type { Panels } from "../ui/Figure";

// What the server says of a job. Angles are in the job's own terms unless noted.

export type PlacedWarning = Warning & { at: Place };

export interface Setup {
  /** These angles are from the top, with rotation. */
  sensors: { name: string; angle_deg: number }[];
  zero_deg: number | null;
  geometry: string[];
  is_confirmed: boolean;
}

export interface Piece {
  mass: string;
  place: string;
  angle_deg: number;
  is_removal: boolean;
  /** It is already there, from the last run. */
  is_kept?: boolean;
  depth: string | null;
  typed: Value;
}

export interface Reading {
  sensor: string;
  amplitude: string;
  unit: string;
  phase: string | null;
  speed: string | null;
}

export interface Runs {
  /** For each run but the slow-roll ones. */
  readings: Reading[][];
  names: string[];
  trial: { plane: string; piece: Piece; mass_reason: string; angle_reason: string } | null;
  /** Why none can be suggested, though one is needed. */
  no_trial?: Warning;
  warnings: PlacedWarning[];
}

export interface PlaneAnswer {
  name: string;
  status: "solved" | "locked" | "dropped";
  mass: string;
  mass_g: number;
  angle: string;
  angle_deg: number;
  radius95: string;
  radius95_g: number;
  radius: string | null;
  fit_radius: string | null;
  is_itemised: boolean;
  holes: { angle_deg: number; is_blocked: boolean }[];
  pieces: Piece[];
}

export type Standing = "pass" | "undecided" | "fail";

export interface Level {
  result: Standing;
  value: number | null;
  radius95: number | null;
  zone?: string;
}

/** The part that the page uses of what `heavyspot balance --json` prints. */
export interface Answer {
  reduction: number;
  predictions: {
    name: string;
    condition: string;
    unit: string;
    speeds: number;
    as_found: { amplitude: number };
    predicted: { amplitude: number; radius95: number };
  }[];
  static?: { mass_g: number; angle_deg: number };
  couple?: { mass_g: number; angle_deg: number };
  check_run?: { run: string; agrees: boolean };
  verdict?: {
    last_run: Standing;
    predicted: Standing;
    criteria: { rule: string; subject: string; unit: string; limit: number; last_run: Level; predicted: Level }[];
  };
}

export interface Change {
  name: string;
  unit: string;
  before: number;
  after: number;
  radius95?: number;
}

export interface Balanced {
  answer: Answer;
  text: string;
  change: string;
  planes: PlaneAnswer[];
  /** Measured, as found and in the last run. */
  before_after: { run: string; fall: number; rows: Change[] } | null;
  figure: Panels;
  warnings: PlacedWarning[];
}
