package io.tablero.systemtests;

import static io.tablero.systemtests.RunningSystem.PROCESSES;
import static io.tablero.systemtests.RunningSystem.admin;
import static io.tablero.systemtests.RunningSystem.newIncident;
import static io.tablero.systemtests.RunningSystem.tablero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tablero.testing.Api;
import io.tablero.testing.Api.Reply;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Every kill here is {@code kill -9}. */
@ExtendWith(RunningSystem.class)
class CrashesIT {

  @Test
  void theLargestAttachmentSurvivesTheDeathOfTheStoreStraightAfterItsReply() {
    byte[] file = new byte[100 << 20];
    new Random(1).nextBytes(file);
    String attachments = newIncident("With a recording") + "/attachments?name=camera.bin";
    Api uploader = admin().with("Content-Type", "application/octet-stream");

    String location = uploader.post(attachments, file).expect(201).header("Location");
    PROCESSES.kill("store");
    PROCESSES.up();

    Reply download = await().until(() -> admin().get(location), reply -> reply.status() != 503);
    assertThat(Arrays.mismatch(download.expect(200).bytes(), file)).isEqualTo(-1);
  }

  /** The store restarts the autoscaler, and the autoscaler the store. */
  @Test
  void whatDiesComesBackByItselfAndStatusCountsIt() throws Exception {
    String incident = newIncident("Before the crash");

    crashAndAwaitRestart("autoscaler");
    crashAndAwaitRestart("store");

    await().until(() -> admin().get(incident).status() == 200);
    assertThat(tablero("status").out()).containsPattern("store +\\d+ +\\d+ +[1-9]\\d* +healthy");
  }

  private static void crashAndAwaitRestart(String id) {
    long pid = PROCESSES.pid(id);
    RunningSystem.crash(id);
    await()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                PROCESSES.status().stream()
                    .allMatch(process -> process.healthy() && process.pid() != pid));
  }
}
