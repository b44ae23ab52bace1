// Whose each penguin and fish is, and where things lie, for those who cannot go by colour or sight.

import type { Seat } from "../../board/game";
import { SeatShape } from "../../pieces/marks";
import { listed, possessive } from "../../ui/words";
import type { IceCoolBoard, IceCoolPlan } from "../../wire";
import { Marks } from "./controls/overlay";
import type { Camera } from "./scene/camera";
import { above, bearingOf, type Place, type Point } from "./scene/geometry";
import { type Scene, snapshotOf } from "./scene/snapshot";

/** Up the screen, from a penguin's base to its tag. */
const OVER_A_PENGUIN_MM = 38;
const TAG_MM = 10;
const LEAST_TAG_PX = 8;
const SHAPE_PX = 20;

interface Props {
  camera: Camera;
  plan: IceCoolPlan;
  scene: Scene;
  seats: Seat[];
}

export function SeatLabels({ camera, plan, scene, seats }: Props) {
  const { penguins, fish } = snapshotOf(plan, scene);
  function tag(key: string, seat: number, at: Point, rise = 0) {
    const { x, y, scale } = camera.project(at);
    const size = Math.max(TAG_MM * scale, LEAST_TAG_PX) / SHAPE_PX;
    const transform = `translate(${x} ${y - rise * scale}) scale(${size})`;
    return <SeatShape {...{ key, seat, transform }} colour={seats[seat]?.colour} />;
  }
  return (
    <Marks>
      {fish.map(({ key, seat, at }) => tag(key, seat, at))}
      {penguins.map(({ seat, at }) => tag(`penguin ${seat}`, seat, at, OVER_A_PENGUIN_MM))}
    </Marks>
  );
}

/** The school in words, with each bearing as a flick of the player's would need it. */
export function SchoolInWords({ board, seats }: { board: IceCoolBoard; seats: Seat[] }) {
  const { plan, players, player } = board;
  const here = players[player]?.place;
  const whose = (seat: number) => possessive(seats[seat]?.name ?? "");
  const roomOf = ([x = 0, y = 0]: Place) =>
    plan.rooms.findIndex(({ x0, y0, x1, y1 }) => x0 <= x && x <= x1 && y0 <= y && y <= y1);

  function way([x = 0, y = 0]: Place): string {
    const [fromX = x, fromY = y] = here ?? [];
    const centimetres = Math.round(Math.hypot(x - fromX, y - fromY) / 10);
    const degrees = Math.round(bearingOf(above([fromX, fromY]), above([x, y])));
    return centimetres ? `, ${centimetres} cm away at ${degrees}°` : "";
  }

  const penguins = players.flatMap(({ place }, seat) =>
    place
      ? `${whose(seat)} penguin is in the ${plan.rooms[roomOf(place)]?.name}${way(place)}.`
      : [],
  );
  const doors = plan.doors.map(({ rooms, x, y }, door) => {
    const names = listed(rooms.map((room) => `the ${plan.rooms[room]?.name}`));
    const owners = players.flatMap(({ fish }, seat) => (fish.includes(door) ? whose(seat) : []));
    return `A door joins ${names}${way([x, y])}${owners.length ? `, with ${listed(owners)} fish` : ""}.`;
  });
  return (
    <ul class="unseen" aria-label="The school">
      {[...penguins, ...doors].map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
