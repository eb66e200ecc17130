import { useMutation, useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { all } from "../api/paging";
import { Badge } from "../ui/Badge";
import { ConfirmButton } from "../ui/Dialog";
import { Form, type Values } from "../ui/Form";
import { Field } from "../ui/fields";
import { plural } from "../ui/format";
import { fromInput } from "../ui/localTime";
import { Secret } from "../ui/Secret";
import { Loaded } from "../ui/states";
import { Table } from "../ui/Table";
import { Time } from "../ui/Time";

const KEYS = "/api/v1/users/{code}/keys";

const useKeys = (code: string) =>
  useQuery({
    queryKey: ["keys", code],
    queryFn: () => all((query) => body(api.GET(KEYS, { params: { path: { code }, query } }))),
  });

const revoke = (code: string, id: string) => api.DELETE(`${KEYS}/{id}`, { params: { path: { code, id } } });

/** @param code a user's code, or "me", which needs no admin */
export function Keys({ code }: { code: string }) {
  const keys = useKeys(code);
  const create = useMutation({
    mutationFn: (values: Values) => {
      const key = { name: values.optional("name"), expiresAt: fromInput(values.text("expires")) };
      return body(api.POST(KEYS, { params: { path: { code } }, body: key }));
    },
  });
  return (
    <>
      <Loaded query={keys} what="keys">
        {(rows) =>
          rows.length ? (
            <Table
              rows={rows}
              rowKey={(key) => key.id}
              columns={{
                Key: (key) => key.name ?? <code>{key.id}</code>,
                Created: (key) => <Time at={key.createdAt} />,
                "Last used": ({ lastUsedAt }) => lastUsedAt && <Time at={lastUsedAt} />,
                Expires: ({ expiresAt }) => (expiresAt ? <Expiry at={expiresAt} /> : "Never"),
              }}
              actions={({ id }) => (
                <ConfirmButton label="Revoke" title="Revoke this key?" action={() => revoke(code, id)}>
                  Whatever uses it is refused within 5 seconds.
                </ConfirmButton>
              )}
            />
          ) : (
            <p className="hint">No key yet. A key lets a program act with its user’s role.</p>
          )
        }
      </Loaded>
      {create.data?.key && keys.data?.some(({ id }) => id === create.data.id) && (
        <Secret label="New key" value={create.data.key} />
      )}
      <Form key={create.data?.id} action={create} submit="Create key">
        <div className="fields">
          <Field label="What a new key is for">
            <input name="name" placeholder="Alertmanager" />
          </Field>
          <Field label="Expires" hint="Leave it empty for never.">
            <input name="expires" type="datetime-local" />
          </Field>
        </div>
      </Form>
    </>
  );
}

/** For someone whose password was stolen, since the thief may have made a key. */
export function RevokeAllKeys() {
  const keys = useKeys("me").data ?? [];
  return (
    keys.length > 0 && (
      <div className="spread heading">
        <p>You have {plural(keys.length, "key")} that will go on working.</p>
        <ConfirmButton
          label="Revoke all"
          title="Revoke all your keys?"
          action={() => Promise.all(keys.map(({ id }) => revoke("me", id)))}
        >
          Whatever uses one is refused within 5 seconds.
        </ConfirmButton>
      </div>
    )
  );
}

function Expiry({ at }: { at: string }) {
  return Date.parse(at) > Date.now() ? <Time at={at} exact /> : <Badge value="expired" />;
}
