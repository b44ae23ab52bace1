// The school on a canvas. Whatever lies over it is placed through the same camera.

import "./school-view.css";
import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { IceCoolPlan } from "../../wire";
import { IconButton } from "./controls/IconButton";
import { type Angle, type Camera, OVERHEAD, type Pixel, type Size } from "./scene/camera";
import { clamp } from "./scene/geometry";
import type { Scene } from "./scene/snapshot";
import { calloutsOf, type Playback } from "./scene/timeline";
import { useAnimator } from "./useAnimator";

/** A view narrower than this gives up some of the school for a larger penguin. */
const ROOMY_PX = 520;
const ROOMY = { angle: { yaw: 18, pitch: 54 }, closeness: 0.12 };
const CRAMPED = { angle: { yaw: 10, pitch: 62 }, closeness: 0.35 };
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
  tools,
  children,
}: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { animator, is2D, camera, isMoving } = useAnimator(canvas, plan, colours);
  const [size, setSize] = useState<Size | null>(null);
  const [chosen, setChosen] = useState<Angle | null>(null);
  const usual = size && size.width < ROOMY_PX && !closeUp ? CRAMPED : ROOMY;
  const angle = is2D ? OVERHEAD : (chosen ?? usual.angle);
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
    if (size) animator?.show({ scene, playback, angle, size, closeness, tempo });
  }, [animator, scene, playback, angle, size, closeness, tempo]);

  return (
    <div class="school-view" aria-busy={isMoving} data-playback={playback?.key}>
      <canvas ref={canvas} {...orbit} />
      {camera ? children?.(camera) : <p class="school-loading">Polishing the ice…</p>}
      {camera && playback && <Callouts key={playback.key} playback={playback} colours={colours} />}
      {!closeUp && (
        <div class="school-tools">
          {tools}
          {!is2D && (
            <IconButton
              glyph={isOverhead ? "tilted" : "overhead"}
              label={isOverhead ? "View from the side" : "View from above"}
              onClick={() => setChosen(isOverhead ? null : OVERHEAD)}
            />
          )}
        </div>
      )}
      {is2D && !closeUp && <NoWebGLNote />}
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
  return (
    <div aria-hidden="true">
      {calloutsOf(playback).map(({ text, seat, time }, index) => (
        <b
          key={index}
          class="shout cheer"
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

function NoWebGLNote() {
  const [isRead, setRead] = useState(false);
  if (isRead) return null;
  return (
    <div class="school-note slab" role="status">
      <p>This browser cannot show the school in 3D, which needs WebGL.</p>
      <button type="button" class="button primary" onClick={() => setRead(true)}>
        Play in 2D
      </button>
    </div>
  );
}
