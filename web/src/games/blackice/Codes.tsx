import { MarkedPyramid } from "../../pieces/marks";
import { Pyramid } from "../../pieces/Pyramid";
import type { BlackIceCue } from "../../wire";

/** A lock is the one pyramid that no light gets through. */
export const Lock = () => <Pyramid colour="#161922" size={2} opacity={1} />;

/** Codes in a row, each with its lock's number. An unknown one stays under its lock. */
export function Codes({ codes }: { codes: [place: number | null, code: string | null][] }) {
  return (
    <div class="blackice-codes">
      {codes.map(([place, code]) => (
        <figure key={place}>
          <svg viewBox="-20 -50 40 54" aria-hidden="true">
            {code ? <MarkedPyramid name={code} size={0} scale={1.6} /> : <Lock />}
          </svg>
          {place !== null && <figcaption>{`${place + 1}: ${code ?? "?"}`}</figcaption>}
        </figure>
      ))}
    </div>
  );
}

export const Secret = ({ cue }: { cue: BlackIceCue }) => (
  <Codes codes={[[null, cue.code ?? null]]} />
);
