"use client";

import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, useState } from "react";
import { useWriteAddress } from "@/components/api/address";
import { client } from "@/components/api/api";
import { fieldError, statusOf } from "@/components/api/errors";
import { FormError } from "@/components/api/form-error";
import { signInWithPassword } from "@/components/auth/session";
import { AuthCard } from "@/components/ui/auth-card";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

type Account = Record<"setupToken" | "name" | "email" | "password", string>;

async function makeAccount(account: Account) {
  try {
    await client.setup.complete({ ...account, issueToken: false });
  } catch (error) {
    if (statusOf(error) !== 409) throw error;
    // An earlier attempt may have made this very account, and failed before signing in.
    return signInWithPassword(account.email, account.password).catch(() => {
      throw error;
    });
  }
  return signInWithPassword(account.email, account.password);
}

export function AccountStep({ onDone }: { onDone: () => void }) {
  const [linked] = useState(() => new URLSearchParams(window.location.search).get("token") ?? "");
  const [account, setAccount] = useState({ setupToken: linked, name: "", email: "", password: "" });
  const [askForToken, setAskForToken] = useState(!linked);
  const write = useWriteAddress();
  const create = useMutation({
    mutationFn: () => makeAccount({ ...account, setupToken: account.setupToken.trim() }),
    onError(error) {
      if (fieldError(error, "setupToken")) setAskForToken(true);
    },
    onSuccess() {
      write(new URL("/setup", window.location.origin));
      onDone();
    },
  });
  const bind = (field: keyof Account) => ({
    required: true,
    name: field,
    value: account[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      setAccount({ ...account, [field]: target.value }),
  });

  return (
    <AuthCard
      title="Set up Guildhall"
      description="Step 1 of 2. Make your account. It will be this installation's platform admin."
    >
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        {askForToken && (
          <Field
            label="Set-up token"
            hint="The last part of the link that the server printed."
            error={fieldError(create.error, "setupToken")}
          >
            <Input
              {...bind("setupToken")}
              autoFocus
              autoComplete="off"
              spellCheck={false}
              className="font-mono"
            />
          </Field>
        )}
        <Field label="Your name" error={fieldError(create.error, "name")}>
          <Input {...bind("name")} autoFocus={!askForToken} autoComplete="name" />
        </Field>
        <Field label="Email" error={fieldError(create.error, "email")}>
          <Input
            {...bind("email")}
            inputMode="email"
            autoCapitalize="none"
            autoComplete="username"
          />
        </Field>
        <Field
          label="Password"
          hint="At least 8 characters."
          error={fieldError(create.error, "password")}
        >
          <Input {...bind("password")} type="password" autoComplete="new-password" />
        </Field>
        <FormError error={create.error} fields={Object.keys(account)} />
        <Button
          type="submit"
          variant="primary"
          size="lg"
          className="mt-2"
          loading={create.isPending}
        >
          Continue
        </Button>
      </form>
    </AuthCard>
  );
}
