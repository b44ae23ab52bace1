import type { ComponentProps } from "preact";
import { Sentence } from "../ui/Sentence";
import type { Log } from "./Log";

const KEPT_STEPS = 30;

/** Reads each step to a screen reader, however quickly they follow each other. */
export function Announcer({
  log,
  seats,
  secrets,
  liveFrom,
}: ComponentProps<typeof Log> & { liveFrom: number }) {
  const told = log
    .slice(Math.max(liveFrom, log.length - KEPT_STEPS))
    .filter(({ text }) => text.length);
  return (
    <div class="unseen" role="log" aria-live="polite" aria-label="Moves">
      {told.map(({ step, text, secret }) => (
        <p key={step}>
          <Sentence text={text} seats={seats} />{" "}
          {secrets && <Sentence text={secret} seats={seats} />}
        </p>
      ))}
    </div>
  );
}
