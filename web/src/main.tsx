import "./app/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { applyTheme } from "./app/preferences";
import { unlockSoundOnGestures } from "./ui/sounds";

applyTheme();
unlockSoundOnGestures();
render(<App />, document.getElementById("app") as HTMLElement);
