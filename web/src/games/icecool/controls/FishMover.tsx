// Moving a fish: pick one where it hangs, and then its new door.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../board/game";
import { AdviceArrow, advising } from "../../../pieces/controls";
import { SeatMark } from "../../../pieces/marks";
import { possessive } from "../../../ui/words";
import type { IceCoolFishMove, IceCoolPlan } from "../../../wire";
import { writeFishMove } from "../moves";
import type { Camera, Pixel } from "../scene/camera";
import { above } from "../scene/geometry";
import { IconButton } from "./IconButton";
import { Leader, Marks, onPixel, spreadOut } from "./overlay";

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

  function over(door: number) {
    const { x = 0, y = 0 } = plan.doors[door] ?? {};
    return camera.project(above([x, y], plan.wall_height));
  }
  const goals = moves.filter((move) => picked && isSameFish(move, picked));
  const doors = picked
    ? [picked.source, ...goals.map(({ goal }) => goal)]
    : fish.map(({ source }) => source);
  const places = spreadOut(camera, doors.map(over));

  function fishButton(move: IceCoolFishMove, index: number) {
    const { name = "", colour } = seats[move.seat] ?? {};
    return (
      <IconButton
        key={move.move}
        class="ice-key ice-pin seated"
        style={{ ...onPixel(places[index] as Pixel), "--seat": colour }}
        aria-pressed={move === picked}
        glyph="fish"
        caption={<SeatMark seat={move.seat} colour={colour} />}
        label={`${possessive(name)} fish between ${nameOf(move.source)}`}
        {...advising(advice !== undefined && isSameFish(move, advice) !== (move === picked))}
        onClick={() => setPicked(move === picked ? null : move)}
      />
    );
  }

  const doorButton = ({ move, goal }: IceCoolFishMove, index: number) => (
    <IconButton
      key={`to ${move}`}
      class="ice-key ice-pin orange"
      style={onPixel(places[index + 1] as Pixel)}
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
        style={onPixel(over(goal))}
        onClick={() => play(writeFishMove(plan, picked, goal))}
      />
    );
  }

  return (
    <div ref={group}>
      {picked && plan.doors.map((_, door) => attempt(picked, door))}
      <Marks>
        {doors.map((door, n) => (
          <Leader key={n} from={places[n] as Pixel} to={over(door)} />
        ))}
      </Marks>
      {picked ? [...goals.map(doorButton), fishButton(picked, 0)] : fish.map(fishButton)}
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
