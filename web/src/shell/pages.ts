import type { FunctionComponent } from "preact";
import { ChartsPage } from "../chart/ChartsPage";
import { GearPage } from "../gear/GearPage";
import { UnsavedBanner } from "../job/UnsavedBanner";
import { LinkagePage } from "../linkage/LinkagePage";
import { LiveBanner } from "../live/Banner";
import { MonitorPage } from "../live/MonitorPage";
import { SourcePage } from "../live/SourcePage";
import { RecordingsPage } from "../recordings/RecordingsPage";
import type { IconName } from "../ui/Icon";
import { JobsPage } from "../workspace/JobsPage";

export interface Page {
  /** The page is shown at #/<path>/..., and is given the parts that follow. */
  path: string;
  title: string;
  icon: IconName;
  view: FunctionComponent<{ parts: string[] }>;
}

/**
 * To add a page, list it here. Build it from src/ui (theme.css names the colours and controls.css the classes),
 * call the server through src/api.ts, and import any CSS of its own from its module.
 */
export const pages: Page[] = [
  { path: "jobs", title: "Jobs", icon: "jobs", view: JobsPage },
  { path: "monitor", title: "Monitor", icon: "wave", view: MonitorPage },
  { path: "source", title: "Source", icon: "sliders", view: SourcePage },
  { path: "recordings", title: "Recordings", icon: "spectrum", view: RecordingsPage },
  { path: "linkage", title: "Linkage", icon: "linkage", view: LinkagePage },
  { path: "gear", title: "Gear", icon: "gear", view: GearPage },
  { path: "charts", title: "Charts", icon: "curves", view: ChartsPage },
];

/** Shown above every page, for what must not be missed, such as an alarm. */
export const banners: FunctionComponent[] = [LiveBanner, UnsavedBanner];
