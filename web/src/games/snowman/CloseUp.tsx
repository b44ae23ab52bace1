// A fight, seen from near by for a moment. Nothing under it has to wait.

import { CoinShape } from "../../pieces/Coin";
import { Pyramid } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import type { SnowmanCue } from "../../wire";
import { Figure, HotAir, nozzleOf } from "./Figure";

const CRIES: Partial<Record<SnowmanCue["kind"], string>> = {
  melt: "Blow-dried!",
  threat: "A coin, or else!",
  pay: "Paid up!",
};

interface Props {
  kind: SnowmanCue["kind"];
  attacker: { colour: string; height: number };
  /** As it was before. */
  victim: { colour: string; height: number };
}

/** For an SVG of 200 × 110. */
export function Fight({ kind, attacker, victim }: Props) {
  const isMelting = kind === "melt";
  return (
    <>
      <g transform="translate(44 96)">
        <Figure {...attacker} />
        {isMelting && (
          <g
            transform={`translate(30 ${nozzleOf(attacker.height)}) rotate(${attacker.height > 2 ? 8 : -8})`}
          >
            <HotAir reach={80} />
          </g>
        )}
      </g>
      <g transform="translate(152 96) scale(-1 1)">
        {isMelting && (
          <ellipse class="spreading" rx="34" ry="7" fill={victim.colour} opacity="0.55" />
        )}
        <g class={isMelting ? "shaken sinking" : "shaken"}>
          <Figure {...victim} worried />
        </g>
        {isMelting && (
          <g class="left-over">
            {victim.height > 1 ? (
              <Figure colour={victim.colour} height={victim.height - 1} worried />
            ) : (
              <Pyramid colour="#ff8a1f" size={0} scale={0.3} />
            )}
          </g>
        )}
        {range(isMelting ? 7 : 2).map((drop) => (
          <path
            key={drop}
            class="drop"
            d="M0-5c3 4 3 7 0 7s-3-3 0-7"
            fill={isMelting ? victim.colour : "#9fdcff"}
            style={{
              "--to": `${-20 - 5 * drop}px ${((drop * 17) % 40) - 30}px`,
              "--wait": `${0.13 * drop}s`,
            }}
            transform={`translate(-10 ${-14 * victim.height})`}
          />
        ))}
      </g>
      {kind === "pay" && (
        <g transform="translate(130 66)">
          <g class="loot">
            <CoinShape />
          </g>
        </g>
      )}
    </>
  );
}

export function CloseUp({ isLow, ...fight }: Props & { isLow: boolean }) {
  return (
    <div class={`close-up ${fight.kind} ${isLow ? "below" : ""}`} aria-hidden="true">
      <svg viewBox="0 0 200 110" aria-hidden="true">
        <ellipse cx="100" cy="134" rx="150" ry="46" fill="#f2f8ff" />
        <Fight {...fight} />
      </svg>
      <b>{CRIES[fight.kind]}</b>
    </div>
  );
}
