// The link that moves a whole player to another device or address.

import { useEffect, useState } from "preact/hooks";
import { link } from "../app/routes";
import { fetchPrivateKey, replacePrivateKey } from "../net/players";
import { Share } from "../table/dialogs/Share";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Problem, useAction } from "../ui/useAction";

export function PrivateLink() {
  const [key, setKey] = useState("");
  const [isReplacing, setReplacing] = useState(false);
  const { run, problem } = useAction();
  useEffect(() => {
    void run(() => fetchPrivateKey().then(setKey));
  }, []);
  return (
    <>
      <p>
        Open this on another device to play there too. Keep it to yourself: whoever has it is you.
        Save it, since it is the only way back if this browser forgets you.
      </p>
      <Problem text={problem} />
      {key && <Share fragment={link("me", key)} isWorthKeeping />}
      <button type="button" class="button" onClick={() => setReplacing(true)}>
        Replace the link
      </button>
      {isReplacing && (
        <Confirm
          title="Replace your link?"
          action="Replace it"
          onConfirm={() => replacePrivateKey().then(setKey)}
          onClose={() => setReplacing(false)}
        >
          The old one stops working, and your other devices need the new one.
        </Confirm>
      )}
    </>
  );
}

export function PrivateLinkButton({ label }: { label: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title="Your private link" onClose={() => setOpen(false)}>
          <div class="dialog-body">
            <PrivateLink />
          </div>
        </Dialog>
      )}
    </>
  );
}
