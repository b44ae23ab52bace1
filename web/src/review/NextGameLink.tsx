import { link } from "../app/routes";
import { FollowEvent } from "../club/OwnPart";
import { useConnection } from "../net/useConnection";
import { useChime } from "../sound/tableSounds";

/** A player who reads the review stays at the table, and hears when the next game begins. */
export function NextGameLink({ table, version }: { table: string; version: string }) {
  const { update } = useConnection(table, version);
  const hasNext = Boolean(update?.next_table);
  useChime(hasNext);
  return (
    <div role="status">
      {update?.event && <FollowEvent id={update.event} />}
      {hasNext && (
        <a class="button primary" href={link("join", table)}>
          Next game
        </a>
      )}
    </div>
  );
}
