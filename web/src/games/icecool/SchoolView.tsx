// The school on a canvas. Whatever lies over it is placed through the same camera.

import "./school-view.css";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { IceCoolPlan } from "../../wire";
import { Glyph, IconButton } from "./controls/IconButton";
import { SchoolMap } from "./SchoolMap";
import { type Angle, type Camera, OVERHEAD, type Pixel, type Size } from "./scene/camera";
import { clamp } from "./scene/geometry";
import type { Scene } from "./scene/snapshot";
import { calloutsOf, type Playback, secondDoorOf } from "./scene/timeline";
import { useAnimator } from "./useAnimator";

/** A view narrower than this comes near to the penguin that the player is about to flick. */
const ROOMY_PX = 520;
const ROOMY: Angle = { yaw: 12, pitch: 56 };
const CRAMPED: Angle = { yaw: 0, pitch: 64 };
const LOWEST_PITCH = 28;
const ORBIT_DEGREES_PER_PX = 0.35;
const CALLOUTS_STACKED = 3;

interface Props {
  plan: IceCoolPlan;
  colours: string[];
  scene: Scene;
  playback: Playback | null;
  tempo: number;
  /** The camera shows only the action, and has no controls. */
  closeUp?: boolean;
  /** The player at this screen is about to flick. */
  isAiming?: boolean;
  tools?: ComponentChildren;
  children?(camera: Camera): ComponentChildren;
}

export function SchoolView({
  plan,
  colours,
  scene,
  playback,
  tempo,
  closeUp,
  isAiming,
  tools,
  children,
}: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { animator, is2D, camera, isMoving } = useAnimator(canvas, plan, colours);
  const [size, setSize] = useState<Size | null>(null);
  const [chosen, setChosen] = useState<Angle | null>(null);
  const [wantsWhole, setWantsWhole] = useState(false);
  const isCramped = size !== null && Math.min(size.width, 1.2 * size.height) < ROOMY_PX && !closeUp;
  const angle = is2D ? OVERHEAD : (chosen ?? (isCramped ? CRAMPED : ROOMY));
  const isOverhead = angle === OVERHEAD;
  const mayComeNear = isCramped && isAiming;
  const framing = closeUp ? "shot" : mayComeNear && !wantsWhole ? "penguin" : "school";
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
    if (size) animator?.show({ scene, playback, angle, size, framing, tempo });
  }, [animator, JSON.stringify(scene), playback?.key, angle, size, framing, tempo]);

  return (
    <div class="school-view" aria-busy={isMoving} data-playback={playback?.key}>
      <canvas ref={canvas} {...orbit} />
      {camera ? children?.(camera) : <p class="school-loading">Polishing the ice…</p>}
      {camera && playback && <Callouts key={playback.key} playback={playback} colours={colours} />}
      {!closeUp && (
        <div class="school-tools">
          {tools}
          {is2D && <span title="This browser has no WebGL, which the school needs for 3D">2D</span>}
          {!is2D && (
            <IconButton
              glyph={isOverhead ? "tilted" : "overhead"}
              label={isOverhead ? "View from the side" : "View from above"}
              onClick={() => setChosen(isOverhead ? null : OVERHEAD)}
            />
          )}
        </div>
      )}
      {mayComeNear && !playback && (
        <button
          type="button"
          class={wantsWhole ? "ice-key school-zoom" : "ice-key school-zoom school-map"}
          aria-label={wantsWhole ? "Zoom in on the penguin" : "Show the whole school"}
          onClick={() => setWantsWhole(!wantsWhole)}
        >
          {wantsWhole ? <Glyph name="zoom" /> : <SchoolMap {...{ plan, scene, colours }} />}
        </button>
      )}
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

function Callouts({ playback, colours }: { playback: Playback; colours: string[] }) {
  const secondDoor = secondDoorOf(playback);
  return (
    <div aria-hidden="true">
      {secondDoor !== undefined && (
        <i
          class="sunburst"
          style={{ "--wait": `${playback.pause + secondDoor / playback.speed}s` }}
        />
      )}
      {calloutsOf(playback).map(({ kind, text, seat, time }, index) => (
        <b
          key={index}
          class={`shout cheer ${kind}`}
          style={{
            "--seat": colours[seat],
            "--wait": `${playback.pause + time / playback.speed}s`,
            "--row": index % CALLOUTS_STACKED,
          }}
        >
          {text}
        </b>
      ))}
    </div>
  );
}
