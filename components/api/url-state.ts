"use client";

import { useSearchParams } from "next/navigation";
import { useCallback } from "react";
import { useWriteAddress } from "./address";

type Changes = Record<string, string | readonly string[] | undefined>;

/** Tabs, filters and inputs that live in the address. An empty value removes its parameter. */
export function useUrlState() {
  const params = useSearchParams();
  const write = useWriteAddress();
  const update = useCallback(
    (changes: Changes) => {
      const url = new URL(window.location.href);
      for (const [name, value] of Object.entries(changes)) {
        url.searchParams.delete(name);
        for (const one of [value ?? []].flat()) if (one) url.searchParams.append(name, one);
      }
      write(url);
    },
    [write],
  );
  return [params, update] as const;
}
