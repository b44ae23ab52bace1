// Putting a penguin down: the Catcher at the start of a round, and anyone on an orange line.

import { advising, Played } from "../../../pieces/controls";
import type { IceCoolBoard, IceCoolLine, IceCoolPlan, IceCoolRoom } from "../../../wire";
import { writePlace } from "../moves";
import type { Camera, Pixel } from "../scene/camera";
import {
  above,
  BASE_RADIUS_MM,
  centreOf,
  clamp,
  cornersOf,
  type Place,
  shrunk,
} from "../scene/geometry";
import { arrowOf } from "./flick";
import { IconButton } from "./IconButton";
import { Leader, Marks, onPixel, outlineOf, spreadOut, useIdleFocus, whereIs } from "./overlay";

const KEY_STEP_MM = 10;
/** A press this near to the advised place is on it. */
const SNAP_PX = 28;
/** From the penguin to a line's button, which must leave room to take hold of the penguin. */
const LINE_BUTTON_PX = 76;

export const catchersRoom = (plan: IceCoolPlan) => plan.rooms[1] as IceCoolRoom;

interface PlacingProps {
  camera: Camera;
  plan: IceCoolPlan;
  /** Where the Catcher stands until the choice is made. */
  place: Place;
  advised: Place | null;
  onMove(place: Place): void;
  play(move: string): void;
}

export function Placing({ camera, plan, place, advised, onMove, play }: PlacingProps) {
  const button = useIdleFocus();
  const room = catchersRoom(plan);
  const area = shrunk(room, plan.line_inset);
  const corners = cornersOf(room).map((corner) => camera.project(above(corner)));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const within = (east: number, south: number) =>
    [clamp(east, area.x0, area.x1), clamp(south, area.y0, area.y1)].map(Math.round);

  function under(event: MouseEvent): Place {
    const { pixel } = whereIs(event);
    const goal = advised && camera.project(above(advised));
    if (advised && goal && Math.hypot(pixel.x - goal.x, pixel.y - goal.y) < SNAP_PX) return advised;
    const [east, , south] = camera.pointAt(pixel);
    return within(east, south);
  }

  function step(event: KeyboardEvent) {
    const [arrow, [east = 0, south = 0]] = [arrowOf(event), place];
    if (arrow) onMove(within(east + KEY_STEP_MM * arrow.x, south - KEY_STEP_MM * arrow.y));
  }

  return (
    <>
      <Marks>
        <polygon
          class="area"
          points={outlineOf(
            camera,
            cornersOf(area).map((c) => above(c)),
          )}
        />
      </Marks>
      <button
        type="button"
        ref={button}
        class="ice-area"
        style={{
          ...onPixel({ x, y }),
          width: `${Math.max(...xs) - x}px`,
          height: `${Math.max(...ys) - y}px`,
        }}
        aria-label={`Start in the ${room.name}: the arrow keys move, Enter stands there`}
        onPointerMove={(event) => onMove(under(event))}
        aria-description={advised ? "The penguin starts on the suggested place" : undefined}
        onKeyDown={step}
        onClick={(event) => play(writePlace(event.detail ? under(event) : place))}
      />
      <p class="ice-readout">Pick a place in the lit part of the {room.name}</p>
    </>
  );
}

export function AdvisedPlace({ camera, place }: { camera: Camera; place: Place }) {
  const at = camera.project(above(place, BASE_RADIUS_MM));
  return <div class="ice-ring" style={onPixel(at)} data-advised="now" />;
}

export function PlayedPlace({ camera, place }: { camera: Camera; place: Place }) {
  return (
    <div class="ice-ring" style={onPixel(camera.project(above(place, BASE_RADIUS_MM)))}>
      <Played />
    </div>
  );
}

interface LineProps {
  camera: Camera;
  board: IceCoolBoard;
  penguin: Place;
  advised?: string;
  played?: string;
  play(move: string): void;
}

/** Each stands in its room, on no penguin. */
export function LineButtons({ camera, board, penguin, advised, played, play }: LineProps) {
  const roomOf = (line: IceCoolLine) => board.plan.rooms[line.room] as IceCoolRoom;
  const from = camera.project(above(penguin, BASE_RADIUS_MM));
  const wanted = board.lines.map((line) => {
    const middle = camera.project(above(centreOf(roomOf(line))));
    const share = LINE_BUTTON_PX / Math.max(Math.hypot(middle.x - from.x, middle.y - from.y), 1);
    return { x: from.x + (middle.x - from.x) * share, y: from.y + (middle.y - from.y) * share };
  });
  const penguins = board.players.flatMap(({ place }) =>
    place ? camera.project(above(place, BASE_RADIUS_MM)) : [],
  );
  const places = spreadOut(camera, wanted, [...penguins, { ...from, reach: LINE_BUTTON_PX - 1 }]);
  return (
    <>
      <Marks>
        {board.lines.map(({ move, place }, n) => (
          <Leader key={move} from={places[n] as Pixel} to={camera.project(above(place))} />
        ))}
      </Marks>
      {board.lines.map((line, n) => (
        <IconButton
          key={line.move}
          class="ice-key ice-pin orange"
          style={onPixel(places[n] as Pixel)}
          glyph="line"
          caption="To line"
          label={`Step to the orange line in the ${roomOf(line).name}`}
          wasPlayed={line.move === played}
          {...advising(line.move === advised)}
          onClick={() => play(line.move)}
        />
      ))}
    </>
  );
}
