import "./clock.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Send } from "../net/useConnection";
import { playSound, type Sound } from "../sound/synth";
import { knock } from "../sound/voices";
import { Icon } from "../ui/Icon";
import { asMinutes } from "../ui/words";
import type { ClockView, Update } from "../wire";
import { Bests } from "./dialogs/Bests";

const TICK_MS = 200;
const HURRY_SECONDS = 30;
const COUNTDOWN_SECONDS = 10;
const TURN_COUNTDOWN_SECONDS = 4;

/** Higher as the time runs out. */
const tick = (seconds: number): Sound => ({
  voices: knock(1100 - 50 * seconds),
  vibration: seconds <= 3 ? [25] : undefined,
});

interface Props {
  clock: ClockView;
  send: Send;
}

/** The server owns the time. This only counts down from what it last said, also while offline. */
export function Clock({ clock, send, mayStop }: Props & { mayStop: boolean }) {
  const toldAt = useMemo(() => performance.now(), [clock]);
  const [now, setNow] = useState(toldAt);

  useEffect(() => {
    if (!clock.running) return;
    const timer = setInterval(() => setNow(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [clock.running]);

  const less = (seconds: number) => Math.max(seconds - Math.max(now - toldAt, 0) / 1000, 0);
  const left = less(clock.left);
  const turnLeft = clock.turn_left === null ? null : Math.ceil(less(clock.turn_left));
  const isTurnShort = turnLeft !== null && turnLeft <= TURN_COUNTDOWN_SECONDS && turnLeft < left;
  const last = isTurnShort ? turnLeft : left <= COUNTDOWN_SECONDS ? Math.ceil(left) : 0;
  const countdown = clock.running ? last : 0;

  useEffect(() => {
    if (countdown) playSound(tick(countdown));
  }, [countdown]);

  return (
    <div class={`clock ${clock.running ? "running" : ""} ${left < HURRY_SECONDS ? "hurry" : ""}`}>
      <span role="timer" aria-label="Time left">
        {asMinutes(left)}
      </span>
      {countdown > 0 && (
        <b key={countdown} class="countdown" aria-hidden="true">
          {countdown}
        </b>
      )}
      {turnLeft !== null && (
        <small role="timer" aria-label="Seconds left in this turn">
          <b>{turnLeft} s</b> to move
        </small>
      )}
      {clock.may_pause && mayStop && (
        <button type="button" aria-label="Pause" onClick={() => send({ type: "pause" })}>
          <Icon name="pause" />
        </button>
      )}
    </div>
  );
}

/** Stands in for the board before the clock has started, and during a pause. */
export function Halt({ update, clock, send }: Props & { update: Update }) {
  const mayStart = update.held.some((seat) => clock.paused || clock.awaited.includes(seat));
  return (
    <section class="halt">
      <div class="slab">
        <h2>{clock.paused ? "Paused" : `You have ${asMinutes(clock.left)}`}</h2>
        <p>The board shows once the clock runs.</p>
        {mayStart && (
          <button type="button" class="button primary" onClick={() => send({ type: "ready" })}>
            {clock.paused ? "Carry on" : "Ready"}
          </button>
        )}
        <Bests bests={update.bests} />
      </div>
    </section>
  );
}

/** The server pauses when the page closes. A tab that is only hidden has to say so. */
export function usePauseWhenHidden(mayPause: boolean, send: Send): void {
  useEffect(() => {
    const pause = () => mayPause && document.hidden && send({ type: "pause" });
    addEventListener("visibilitychange", pause);
    return () => removeEventListener("visibilitychange", pause);
  }, [mayPause]);
}
