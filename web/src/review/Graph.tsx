import { useMemo } from "preact/hooks";
import type { Seat } from "../board/game";
import { listed } from "../ui/words";
import type { Review } from "../wire";
import { amount, luckyGuess, placesOf, SIGNS } from "./numbers";

/** Lines differ by their dashes too, and not by colour alone. */
const DASHES = ["none", "7 4", "2 4", "10 3 2 3"];

interface Props {
  review: Review;
  seats: Seat[];
  stops: number[];
  steps: number;
  onPick(steps?: number): void;
}

/** Each seat's chances through the game. It is a slider too. */
export function Graph({ review, seats, stops, steps, onPick }: Props) {
  const { chances, solo, decisions } = review;
  const places = useMemo(() => placesOf(stops), [stops]);
  const [low, high] = useMemo(() => {
    const scores = places.map(({ steps }) => chances[steps]?.[0] ?? 0);
    return solo ? [Math.min(...scores) - 1, Math.max(...scores) + 1] : [0, 1];
  }, [review]);
  const chance = (stop: number, seat: number) => chances[stop]?.[seat] ?? 0;
  const x = (place: number) => (100 * place) / Math.max(stops.length - 1, 1);
  const y = (value: number) => 96 - (92 * (value - low)) / (high - low);
  function line(seat: number) {
    const points = places.map(({ steps, place }) => `${x(place)} ${y(chance(steps, seat))}`);
    const guess = luckyGuess(review);
    if (guess) {
      // It falls by its cost like any move, and only then does luck take it to the result.
      const shift = seat === guess.seat ? -guess.cost : guess.cost / (seats.length - 1);
      points.splice(-1, 0, `${x(stops.length - 1.5)} ${y(chance(guess.step, seat) + shift)}`);
    }
    return `M${points.join("L")}`;
  }
  const here = stops.indexOf(steps);
  const now = seats.map(({ name }, seat) => `${name} ${amount(chance(steps, seat), solo)}`);

  return (
    <div class="graph">
      <p class="legend" aria-hidden="true">
        <span>{solo ? "Expected score" : "Chance to win"}</span>
        {seats.map(({ name, colour }, seat) => (
          <span key={seat} style={{ "--seat": colour }}>
            <svg viewBox="0 0 20 4" aria-hidden="true">
              <path d="M0 2h20" stroke-dasharray={DASHES[seat]} />
            </svg>
            <bdi>{name}</bdi> <b>{amount(chance(steps, seat), solo)}</b>
          </span>
        ))}
      </p>
      <div class="plot-area">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {!solo && <path class="rule" d="M0 50h100" />}
          {seats.map(({ colour }, seat) => (
            <path
              key={seat}
              style={{ "--seat": colour }}
              stroke-dasharray={DASHES[seat]}
              d={line(seat)}
            />
          ))}
          <path class="here" d={`M${x(here)} 0v100`} />
        </svg>
        {decisions
          .filter(({ verdict }) => SIGNS[verdict])
          .map(({ step, seat, verdict }) => (
            <i
              key={step}
              class={`verdict ${verdict}`}
              style={{ left: `${x(stops.indexOf(step))}%`, top: `${y(chance(step, seat))}%` }}
            />
          ))}
        <input
          type="range"
          aria-label={solo ? "Expected score, step by step" : "Chances of winning, step by step"}
          aria-valuetext={`Step ${here + 1} of ${stops.length}: ${listed(now)}`}
          max={stops.length - 1}
          value={here}
          onInput={({ currentTarget }) => onPick(stops[currentTarget.valueAsNumber])}
        />
      </div>
    </div>
  );
}
