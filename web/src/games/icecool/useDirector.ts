import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { IceCoolPlan } from "../../wire";
import type { Lens } from "./scene/camera";
import { Director } from "./scene/director";
import { makeFlatPainter } from "./scene/flat";
import type { PainterMaker } from "./scene/picture";

function hasWebGL(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function bestPainter(): Promise<PainterMaker> {
  // The floors are lettered once, so the font must be there first.
  await document.fonts.load("900 13px Nunito").catch(() => null);
  const solid = hasWebGL() ? await import("./solid/painter").catch(() => null) : null;
  return solid?.makeSolidPainter ?? makeFlatPainter;
}

const isSame = (a: Lens | null, b: Lens) => JSON.stringify(a) === JSON.stringify(b);

/** A director for the canvas, once a painter has loaded. The plan and colours never change. */
export function useDirector(
  canvas: RefObject<HTMLCanvasElement | null>,
  plan: IceCoolPlan,
  colours: string[],
) {
  const [crew, setCrew] = useState<{ director: Director; isFlat: boolean } | null>(null);
  const [lens, setLens] = useState<Lens | null>(null);
  const [isMoving, setMoving] = useState(true);

  useEffect(() => {
    let director: Director | undefined;
    let isWanted = true;
    bestPainter().then((makePainter) => {
      if (!isWanted || !canvas.current) return;
      director = new Director(plan, makePainter(canvas.current, plan, colours), (next, moving) => {
        setLens((last) => (isSame(last, next) ? last : next));
        setMoving(moving);
      });
      canvas.current.addEventListener("webglcontextrestored", () => director?.wake());
      setCrew({ director, isFlat: makePainter === makeFlatPainter });
    });
    return () => {
      isWanted = false;
      director?.dispose();
    };
  }, []);

  return { director: crew?.director, isFlat: crew?.isFlat ?? false, lens, isMoving };
}
