import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { IceCoolPlan } from "../../wire";
import { Animator } from "./scene/animator";
import type { Camera } from "./scene/camera";
import { createCanvasRenderer } from "./scene/canvasRenderer";
import type { RendererFactory } from "./scene/snapshot";

function hasWebGL(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function bestRenderer(): Promise<RendererFactory> {
  // The floors are lettered once, so the font must be there first.
  await document.fonts.load("900 13px Nunito").catch(() => null);
  const three = hasWebGL() ? await import("./three/renderer").catch(() => null) : null;
  return three?.createThreeRenderer ?? createCanvasRenderer;
}

const isSame = (a: Camera | null, b: Camera) => JSON.stringify(a) === JSON.stringify(b);

/** An animator for the canvas, once a renderer has loaded. The plan and colours never change. */
export function useAnimator(
  canvas: RefObject<HTMLCanvasElement | null>,
  plan: IceCoolPlan,
  colours: string[],
) {
  const [loaded, setLoaded] = useState<{ animator: Animator; is2D: boolean } | null>(null);
  const [camera, setCamera] = useState<Camera | null>(null);
  const [isMoving, setMoving] = useState(true);

  useEffect(() => {
    let animator: Animator | undefined;
    let isWanted = true;
    bestRenderer().then((createRenderer) => {
      if (!isWanted || !canvas.current) return;
      animator = new Animator(
        plan,
        createRenderer(canvas.current, plan, colours),
        (next, moving) => {
          setCamera((last) => (isSame(last, next) ? last : next));
          setMoving(moving);
        },
      );
      canvas.current.addEventListener("webglcontextrestored", () => animator?.wake());
      setLoaded({ animator, is2D: createRenderer === createCanvasRenderer });
    });
    return () => {
      isWanted = false;
      animator?.dispose();
    };
  }, []);

  return { animator: loaded?.animator, is2D: loaded?.is2D ?? false, camera, isMoving };
}
