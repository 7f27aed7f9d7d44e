import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { useWriteAddress } from "@/components/api/address";
import { fromAddress, type PreviewInputs, toAddress } from "./inputs";

const PAUSE_MS = 300;

function onHashChange(listener: () => void) {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

/** `inputs` follow each keystroke. After a pause they enter the address, and are then `settled`. */
export function useInputs() {
  // Next hides the fragment and reports a write late, so it only prompts a look at the address.
  useSearchParams();
  const address = useSyncExternalStore(
    onHashChange,
    () => window.location.search + window.location.hash,
    () => "",
  );
  const settled = useMemo(() => fromAddress(address), [address]);
  const [typed, setTyped] = useState<PreviewInputs>();
  const write = useWriteAddress();

  useEffect(() => {
    if (!typed) return;
    const timer = setTimeout(() => {
      write(new URL(window.location.pathname + toAddress(typed), window.location.origin));
      setTyped(undefined);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, write]);

  const change = (changes: Partial<PreviewInputs>) =>
    setTyped((before) => ({ ...(before ?? settled), ...changes }));
  return { inputs: typed ?? settled, settled, change };
}
