import { useMemo, useRef } from "preact/hooks";
import type { Seat } from "../board/game";
import { listed } from "../ui/words";
import type { Review } from "../wire";
import { amount, faultsOf, luckyGuess, placesOf, SIGNS, snapped } from "./numbers";

/** A press this near to a fault is on it. */
const SNAP_PX = 22;

interface Props {
  review: Review;
  seats: Seat[];
  /** The seat whose line is filled in, and whose faults are marked. */
  followed: number;
  stops: number[];
  steps: number;
  onPick(steps?: number): void;
}

/** A seat's chances through the game, as far as they are known. It is a slider too. */
export function Graph({ review, seats, followed, stops, steps, onPick }: Props) {
  const { chances, solo } = review;
  const faults = faultsOf(review, followed);
  const isPressed = useRef(false);
  const chance = (stop: number, seat = followed) => chances[stop]?.[seat];
  const x = (place: number) => (100 * place) / Math.max(stops.length - 1, 1);

  const { line, y } = useMemo(() => {
    const places = placesOf(stops).filter((each) => each.steps < chances.length);
    const values = places.map((each) => chance(each.steps) ?? 0);
    const [low, high] = solo ? [Math.min(...values) - 1, Math.max(...values) + 1] : [0, 1];
    const y = (value: number) => 94 - (88 * (value - low)) / (high - low);
    const points = places.map(({ place }, n) => [x(place), y(values[n] ?? 0)]);
    const guess = luckyGuess(review);
    if (guess) {
      // It falls by its cost like any move, and only then does luck take it to the result.
      const shift = followed === guess.seat ? -guess.cost : guess.cost / (seats.length - 1);
      points.splice(-1, 0, [x(stops.length - 1.5), y((chance(guess.step) ?? 0) + shift)]);
    }
    return { line: points.length ? `M${points.join("L")}` : "M0 100", y };
  }, [review, followed]);

  const here = stops.findLastIndex((stop) => stop <= steps);
  const now = seats.flatMap(({ name }, seat) => {
    const value = chance(steps, seat);
    return value === undefined ? [] : `${name} ${amount(value, solo)}`;
  });

  function slide({ currentTarget: slider }: { currentTarget: HTMLInputElement }) {
    const reach = isPressed.current ? (SNAP_PX * stops.length) / slider.clientWidth : 0;
    const marked = faults.map(({ step }) => stops.indexOf(step));
    isPressed.current = false;
    onPick(stops[snapped(slider.valueAsNumber, marked, reach)]);
  }

  return (
    <div class="graph" style={{ "--seat": seats[followed]?.colour }}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="area" d={`${line}V100H0z`} />
        {!solo && <path class="rule" d={`M0 ${y(1 / seats.length)}h100`} />}
        <path d={line} />
        <path class="here" d={`M${x(here)} 0v100`} />
      </svg>
      <p aria-hidden="true">{now[followed]}</p>
      {faults.map(({ step, verdict }) => (
        <i
          key={step}
          class={`verdict ${verdict}`}
          aria-hidden="true"
          style={{ left: `${x(stops.indexOf(step))}%`, top: `${y(chance(step) ?? 0)}%` }}
        >
          {SIGNS[verdict]}
        </i>
      ))}
      <input
        type="range"
        aria-label={solo ? "Expected score, step by step" : "Chances of winning, step by step"}
        aria-valuetext={`Step ${here + 1} of ${stops.length}: ${listed(now)}`}
        max={stops.length - 1}
        value={here}
        onPointerDown={() => {
          isPressed.current = true;
        }}
        onInput={slide}
      />
    </div>
  );
}
