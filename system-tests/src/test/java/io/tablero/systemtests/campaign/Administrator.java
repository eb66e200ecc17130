package io.tablero.systemtests.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import java.time.LocalDate;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A client that imports files, adds users and runs retention. */
record Administrator(Tenant tenant, History history, Random random) {

  private static final int ROWS = 120;

  Administrator(Tenant tenant, Random random) {
    this(tenant, tenant.history, random);
  }

  void upload(String mark, int operation) {
    String file = file(mark, operation);
    Tenant.Answer answer =
        tenant.call(
            api ->
                api.with("Content-Type", "text/csv")
                    .with("Idempotency-Key", mark)
                    .post("/api/v1/imports", file));
    history.importedRows.put(answer.reply().expect(202).text("id"), ROWS);
  }

  /** With 409, the reply to an earlier try was lost. */
  void drop(String mark, int operation) {
    String name = operation + ".csv";
    String file = file(mark, operation);
    String blob = tenant.inbox.getRawPath() + "/" + name + "?" + tenant.inbox.getRawQuery();
    Api sender =
        Api.at(tenant.inbox).with("x-ms-blob-type", "BlockBlob").with("If-None-Match", "*");
    assertThat(tenant.call(unused -> sender.put(blob, file)).reply().status()).isIn(201, 409);
    history.importedRows.put(name, ROWS);
  }

  /** Its text is then also in a job's sample, or in a file that the inbox has moved. */
  void deleteAnImportedIncident(int operation) {
    String day = Tenant.someTime(operation, random).substring(0, 10);
    String list = "/api/v1/incidents?category=imported&limit=1&from=" + day + "&to=" + day;
    for (JsonNode incident :
        tenant.call(api -> api.get(list)).reply().expect(200).json().path("items")) {
      String code = incident.path("code").asString();
      history.offered(code, incident.path("title").asString());
      new Responder(tenant, random).delete(code);
    }
  }

  /** Also gives them a key, and deactivates them. */
  void addUser(String mark) {
    var user = Map.of("name", mark, "email", UUID.randomUUID() + "@example.test", "role", "viewer");
    Reply reply =
        tenant.call(api -> api.with("Idempotency-Key", mark).post("/api/v1/users", user)).reply();
    String code = reply.expect(201).text("code");
    String path = "/api/v1/users/" + code;
    history.audited.add(new History.Audited("user.created", code, true));
    Reply key = tenant.call(api -> api.with("Idempotency-Key", mark).post(path + "/keys")).reply();
    history.audited.add(
        new History.Audited("key.created", code + "/" + key.expect(201).text("id"), true));
    tenant.call(api -> api.patch(path, Map.of("active", false))).reply().expect(200);
    history.audited.add(new History.Audited("user.updated", code, true));
  }

  void runRetention() {
    tenant.call(api -> api.post("/api/v1/retention/run")).reply().expect(202);
    history.audited.add(new History.Audited("retention.started", "retention/run", true));
  }

  /** In every fourth file, a quarter of the rows were closed long ago. */
  private String file(String mark, int operation) {
    var file = new StringBuilder("external_id,title,category,captured_at,status\n");
    for (int row = 0; row < ROWS; row++) {
      String title = Marks.part(mark, row);
      boolean expires = operation / 1000 % 4 == 0 && row % 4 == 0;
      (expires ? history.expiring : history.titles).add(title);
      LocalDate longAgo = Tenant.CUTOFF.minusDays(100 + operation / 1000);
      String rest = expires ? longAgo + ",closed" : Tenant.someTime(operation, random) + ",open";
      file.append(String.join(",", title, title, "imported", rest)).append('\n');
    }
    return file.toString();
  }
}
