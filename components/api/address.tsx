"use client";

import {
  createContext,
  type ReactNode,
  startTransition,
  use,
  useCallback,
  useLayoutEffect,
  useRef,
  useState,
} from "react";

type WriteAddress = (url: URL) => void;

const Address = createContext<WriteAddress | undefined>(undefined);

/**
 * Next follows a new address in a transition, and writes it again when that has been drawn. That
 * would undo a change made in the meantime, so this puts the newest back in the same commit.
 */
export function AddressProvider({ children }: { children: ReactNode }) {
  const newest = useRef<URL>(undefined);
  const [drawn, setDrawn] = useState<URL>();

  useLayoutEffect(() => {
    // Next takes a write that carries its own state for its own, and does not follow it again.
    if (drawn !== newest.current) history.replaceState(history.state, "", newest.current);
  }, [drawn]);

  const write = useCallback((url: URL) => {
    newest.current = url;
    startTransition(() => {
      setDrawn(url);
      history.replaceState(null, "", url);
    });
  }, []);

  return <Address value={write}>{children}</Address>;
}

/** Replaces the address, without asking the server for the page again. */
export function useWriteAddress(): WriteAddress {
  const write = use(Address);
  if (!write) throw new Error("useWriteAddress needs an AddressProvider above it.");
  return write;
}
