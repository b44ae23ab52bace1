// The scene, with its camera. Whatever lies over it is placed through the same lens.

import "./rink.css";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { IceCoolPlan } from "../../wire";
import { Key } from "./Key";
import { type Angle, type Lens, OVERHEAD, type Pixel, type Size } from "./scene/camera";
import type { Scene } from "./scene/picture";
import { clamp } from "./scene/space";
import { cheersOf, type Reel } from "./scene/timeline";
import { useDirector } from "./useDirector";

/** A rink narrower than this gives up some of the school for a larger penguin. */
const ROOMY_PX = 520;
const ROOMY = { angle: { yaw: 18, pitch: 54 }, closeness: 0.12 };
const CRAMPED = { angle: { yaw: 10, pitch: 62 }, closeness: 0.35 };
const LOWEST_PITCH = 28;
const ORBIT_DEGREES_PER_PX = 0.35;
const CHEERS_STACKED = 3;

interface Props {
  plan: IceCoolPlan;
  colours: string[];
  scene: Scene;
  reel: Reel | null;
  tempo: number;
  /** The camera shows only the action, and has no controls. */
  closeUp?: boolean;
  tools?: ComponentChildren;
  children?(lens: Lens): ComponentChildren;
}

export function Rink({ plan, colours, scene, reel, tempo, closeUp, tools, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { director, isFlat, lens, isMoving } = useDirector(canvas, plan, colours);
  const [size, setSize] = useState<Size | null>(null);
  const [chosen, setChosen] = useState<Angle | null>(null);
  const usual = size && size.width < ROOMY_PX && !closeUp ? CRAMPED : ROOMY;
  const angle = isFlat ? OVERHEAD : (chosen ?? usual.angle);
  const isOverhead = angle === OVERHEAD;
  const closeness = closeUp ? 1 : isOverhead ? 0 : usual.closeness;
  const orbit = useOrbit(angle, setChosen);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width && height) setSize({ width, height });
    });
    observer.observe(canvas.current as HTMLCanvasElement);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (size) director?.show({ scene, reel, angle, size, closeness, tempo });
  }, [director, scene, reel, angle, size, closeness, tempo]);

  return (
    <div class="rink" aria-busy={isMoving} data-reel={reel?.key}>
      <canvas ref={canvas} {...orbit} />
      {lens ? children?.(lens) : <p class="rink-loading">Polishing the ice…</p>}
      {lens && reel && <Cheers key={reel.key} reel={reel} colours={colours} />}
      {!closeUp && (
        <div class="rink-tools">
          {tools}
          {!isFlat && (
            <Key
              glyph={isOverhead ? "tilted" : "overhead"}
              label={isOverhead ? "View from the side" : "View from above"}
              onClick={() => setChosen(isOverhead ? null : OVERHEAD)}
            />
          )}
        </div>
      )}
      {isFlat && !closeUp && <FlatNote />}
    </div>
  );
}

function useOrbit(angle: Angle, setAngle: (angle: Angle) => void) {
  const grip = useRef<(Pixel & Angle) | null>(null);
  return {
    onPointerDown(event: TargetedPointerEvent<HTMLCanvasElement>) {
      event.currentTarget.setPointerCapture(event.pointerId);
      grip.current = { x: event.clientX, y: event.clientY, ...angle };
    },
    onPointerMove({ clientX, clientY }: PointerEvent) {
      if (!grip.current) return;
      const { x, y, yaw, pitch } = grip.current;
      setAngle({
        yaw: yaw - (clientX - x) * ORBIT_DEGREES_PER_PX,
        pitch: clamp(pitch + (clientY - y) * ORBIT_DEGREES_PER_PX, LOWEST_PITCH, OVERHEAD.pitch),
      });
    },
    onLostPointerCapture() {
      grip.current = null;
    },
  };
}

function Cheers({ reel, colours }: { reel: Reel; colours: string[] }) {
  return (
    <div aria-hidden="true">
      {cheersOf(reel).map(({ text, seat, time }, index) => (
        <b
          key={index}
          class="shout cheer"
          style={{
            "--seat": colours[seat],
            "--wait": `${reel.pause + time / reel.speed}s`,
            "--row": index % CHEERS_STACKED,
          }}
        >
          {text}
        </b>
      ))}
    </div>
  );
}

function FlatNote() {
  const [isRead, setRead] = useState(false);
  if (isRead) return null;
  return (
    <div class="rink-note slab" role="status">
      <p>This browser cannot show the school in 3D, which needs WebGL.</p>
      <button type="button" class="button primary" onClick={() => setRead(true)}>
        Play in 2D
      </button>
    </div>
  );
}
