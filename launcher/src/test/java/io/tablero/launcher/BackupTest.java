package io.tablero.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablero.launcher.system.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups of a stopped embedded store. The system tests cover a running one. */
class BackupTest {
  private static final Path CHECKOUT = Path.of("..");
  private static final String WRITE_AND_DELETE =
      """
      const { openDatabase } = await import("./local-store/src/database.js");
      const database = openDatabase(process.argv[1]);
      await database.put("kept", "Kept text " + (await import("crypto")).randomBytes(25000).toString("hex"));
      await database.put("deleted", "Deleted text ".repeat(9000));
      await database.remove("deleted");
      await database.close();
      """;

  private final StringWriter err = new StringWriter();
  private final Map<String, String> environment = new HashMap<>();

  @TempDir private Path home;
  private Path backup;

  @BeforeEach
  void saveAStateFolder() throws IOException, InterruptedException {
    Files.createDirectories(home.resolve("old/store/blobs"));
    var store =
        new ProcessBuilder(
            "node", "--input-type=module", "-e", WRITE_AND_DELETE, home + "/old/store");
    assertThat(store.directory(CHECKOUT.toFile()).start().waitFor()).isZero();
    Files.writeString(home.resolve("old/store/blobs/a-1"), "content");
    Files.writeString(home.resolve("old/admin.key"), "key");
    Files.writeString(home.resolve("old/encryption.key"), "current");
    Files.writeString(home.resolve("old/previous-encryption.key"), "previous");
    backup = home.resolve("my backup.zip");
    assertThat(tablero("old", "backup")).isZero();
  }

  @Test
  void dataAndKeysComeBackAndStayPrivate() throws IOException {
    assertThat(tablero("new", "restore")).isZero();

    assertThat(holds("new", "Kept text")).isTrue();
    assertThat(home.resolve("new/store/blobs/a-1")).hasContent("content");
    assertThat(home.resolve("new/store/store.mdb-lock")).doesNotExist();
    assertThat(home.resolve("new/admin.key")).hasContent("key");
    assertThat(home.resolve("new/encryption.key")).hasContent("current");
    assertThat(home.resolve("new/previous-encryption.key")).hasContent("previous");
    for (Path secret : new Path[] {backup, home.resolve("new/admin.key")}) {
      assertThat(Files.getPosixFilePermissions(secret))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void deletedTextStaysBehind() throws IOException {
    assertThat(tablero("new", "restore")).isZero();

    assertThat(holds("old", "Deleted text")).isTrue();
    assertThat(holds("new", "Deleted text")).isFalse();
    assertThat(home.toFile().list()).containsOnly("old", "new", "my backup.zip");
  }

  @Test
  void aBackupThatFailsMidwayLeavesTheEarlierOneAndNothingElse() throws IOException {
    byte[] earlier = Files.readAllBytes(backup);
    Files.createSymbolicLink(home.resolve("old/store/blobs/b-2"), home.resolve("absent"));

    assertThat(tablero("old", "backup")).isEqualTo(1);
    assertThat(err.toString()).contains("Cannot write");
    assertThat(backup).hasBinaryContent(earlier);
    assertThat(home.toFile().list()).containsOnly("old", "my backup.zip");
  }

  @Test
  void aFolderThatHoldsDataIsLeftAlone() throws IOException {
    Files.writeString(home.resolve("old/admin.key"), "newer");

    assertThat(tablero("old", "restore")).isEqualTo(2);
    assertThat(err.toString()).contains("is not empty");
    assertThat(home.resolve("old/admin.key")).hasContent("newer");
  }

  @Test
  void aCutOrAlteredFileRestoresNothing() throws IOException {
    byte[] whole = Files.readAllBytes(backup);
    byte[] altered = whole.clone();
    altered[whole.length / 2] ^= 1;

    for (byte[] damaged : new byte[][] {Arrays.copyOf(whole, whole.length - 30), altered, {}}) {
      Files.write(backup, damaged);
      assertRefusedWith("is damaged");
    }
    Files.write(backup, whole);
    assertThat(tablero("new", "restore")).isZero();
  }

  @Test
  void anotherFormatOrAStrangeNameIsRefused() throws IOException {
    zip("3", "tablero-backup", "store/format", "store/store.mdb");
    assertRefusedWith("format 3");

    zip("2", "tablero-backup", "tables/users", "containers/$logs");
    assertRefusedWith("$logs");

    zip("1", "tablero-backup", "store/format", "store/store.mdb", "store/../../../outside.key");
    assertRefusedWith("outside.key");
    assertThat(home.resolve("outside.key")).doesNotExist();
  }

  @Test
  void anUnusedFolderOrAMalformedAccountIsRefused() {
    assertThat(tablero("unused", "backup")).isEqualTo(2);
    environment.put("TABLERO_STORAGE", "AccountKey=c2VjcmV0;nonsense");
    assertThat(tablero("old", "backup")).isEqualTo(2);

    assertThat(err.toString()).contains("no data", "TABLERO_STORAGE").doesNotContain("c2VjcmV0");
  }

  private boolean holds(String state, String text) throws IOException {
    return Files.readString(home.resolve(state + "/store/store.mdb"), ISO_8859_1).contains(text);
  }

  private void assertRefusedWith(String reason) {
    err.getBuffer().setLength(0);
    assertThat(tablero("new", "restore")).isEqualTo(2);
    assertThat(err.toString()).contains(reason);
    assertThat(home.resolve("new").toFile().list()).containsOnly("run", "logs", "class-data");
  }

  private void zip(String content, String... names) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(backup))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content.getBytes(UTF_8));
      }
    }
  }

  private int tablero(String state, String command) {
    environment.put("TABLERO_STATE", home.resolve(state).toString());
    var messages = new PrintWriter(err);
    return Tablero.commandLine(new Settings(CHECKOUT, environment), messages, messages)
        .execute(command, backup.toString());
  }
}
