import { render } from "preact";
import "./ui/theme.css";
import "./ui/controls.css";
import { Shell } from "./shell/Shell";

render(<Shell />, document.body);
