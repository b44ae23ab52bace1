import "./app/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { guardGestures } from "./app/gestures";
import { applyTheme } from "./app/preferences";
import { Paints } from "./pieces/Paints";
import { unlockSoundOnGestures } from "./sound/synth";

applyTheme();
unlockSoundOnGestures();
guardGestures();
render(
  <>
    <Paints />
    <App />
  </>,
  document.getElementById("app") as HTMLElement,
);
