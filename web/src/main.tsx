import "./shell/base.css";
import { render } from "preact";
import { App } from "./shell/App";
import { applyTheme } from "./shell/preferences";

applyTheme();
render(<App />, document.getElementById("app") as HTMLElement);
