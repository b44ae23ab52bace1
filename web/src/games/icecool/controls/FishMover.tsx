// Moving a fish: pick one where it hangs, and then its new door.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../board/game";
import { AdviceArrow, advising } from "../../../pieces/controls";
import { SeatMark } from "../../../pieces/marks";
import { possessive } from "../../../ui/words";
import type { IceCoolFishMove, IceCoolPlan } from "../../../wire";
import { writeFishMove } from "../moves";
import type { Camera } from "../scene/camera";
import { above } from "../scene/geometry";
import { IconButton } from "./IconButton";
import { inSight, Marks, onPixel } from "./overlay";

const BUTTON_PX = 46;

interface Props {
  camera: Camera;
  plan: IceCoolPlan;
  seats: Seat[];
  moves: IceCoolFishMove[];
  advice?: IceCoolFishMove;
  play(move: string): void;
  onCancel(): void;
}

const isSameFish = (a: IceCoolFishMove, b: IceCoolFishMove) =>
  a.seat === b.seat && a.source === b.source;

export function FishMover({ camera, plan, seats, moves, advice, play, onCancel }: Props) {
  const [picked, setPicked] = useState<IceCoolFishMove | null>(null);
  const fish = moves.filter((move, n) => moves.findIndex((m) => isSameFish(m, move)) === n);
  const group = useRef<HTMLDivElement>(null);

  useEffect(() => {
    group.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [picked]);

  const nameOf = (door: number) =>
    plan.doors[door]?.rooms.map((room) => `the ${plan.rooms[room]?.name}`).join(" and ");

  /** Buttons that share a door stand in a row along its wall. */
  function onDoor(door: number, index = 0, count = 1) {
    const { x = 0, y = 0, runs_east = true } = plan.doors[door] ?? {};
    const at = camera.project(above([x, y], plan.wall_height));
    const along = (index - (count - 1) / 2) * BUTTON_PX;
    return onPixel(
      inSight(camera, runs_east ? { ...at, x: at.x + along } : { ...at, y: at.y + along }),
    );
  }

  function fishButton(move: IceCoolFishMove) {
    const neighbours = fish.filter(({ source }) => source === move.source);
    const { name = "", colour } = seats[move.seat] ?? {};
    return (
      <IconButton
        key={move.move}
        class="ice-key ice-pin seated"
        style={{
          ...onDoor(move.source, neighbours.indexOf(move), neighbours.length),
          "--seat": colour,
        }}
        glyph="fish"
        caption={<SeatMark seat={move.seat} colour={colour} />}
        label={`${possessive(name)} fish between ${nameOf(move.source)}`}
        {...advising(advice !== undefined && isSameFish(move, advice))}
        onClick={() => setPicked(move)}
      />
    );
  }

  const doorButton = ({ move, goal }: IceCoolFishMove) => (
    <IconButton
      key={`to ${move}`}
      class="ice-key ice-pin orange"
      style={onDoor(goal)}
      glyph="fish"
      caption="Here"
      label={`Hang it between ${nameOf(goal)}`}
      {...advising(move === advice?.move)}
      onClick={() => play(move)}
    />
  );

  /** Any other door can be tried, to be told why the fish cannot hang there. */
  function attempt(picked: IceCoolFishMove, goal: number) {
    return (
      <div
        key={goal}
        class="ice-ring attempt"
        aria-hidden="true"
        style={onDoor(goal)}
        onClick={() => play(writeFishMove(plan, picked, goal))}
      />
    );
  }

  return (
    <div ref={group}>
      {picked && plan.doors.map((_, door) => attempt(picked, door))}
      {picked
        ? moves.filter((move) => isSameFish(move, picked)).map(doorButton)
        : fish.map(fishButton)}
      <div class="ice-strip cornered">
        <b>{picked ? "To which door?" : "Which fish?"}</b>
        <IconButton glyph="close" label="Leave the fish" onClick={onCancel} />
      </div>
    </div>
  );
}

export function AdvisedFish({
  camera,
  plan,
  move,
}: Pick<Props, "camera" | "plan"> & { move: IceCoolFishMove }) {
  const over = (door: number) => {
    const { x = 0, y = 0 } = plan.doors[door] ?? {};
    return camera.project(above([x, y], plan.wall_height));
  };
  return (
    <Marks>
      <AdviceArrow from={over(move.source)} to={over(move.goal)} />
    </Marks>
  );
}
