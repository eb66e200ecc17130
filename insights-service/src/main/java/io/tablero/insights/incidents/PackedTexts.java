package io.tablero.insights.incidents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Texts that stay bytes until they are asked for, since a query reads only one or two of them. */
final class PackedTexts {

  private static final int ABSENT = -1;

  private final ByteBuffer block;
  private final int start;
  private final int size;

  private PackedTexts(ByteBuffer block, int start, int size) {
    this.block = block;
    this.start = start;
    this.size = size;
  }

  static PackedTexts of(@Nullable String... texts) {
    var out = new ByteArrayOutputStream();
    for (String text : texts) {
      byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
      int length = text == null ? ABSENT : bytes.length;
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
      out.writeBytes(bytes);
    }
    return new PackedTexts(ByteBuffer.wrap(out.toByteArray()), 0, out.size());
  }

  static PackedTexts read(ByteBuffer in) {
    int size = in.getInt();
    var texts = new PackedTexts(in, in.position(), size);
    in.position(in.position() + size);
    return texts;
  }

  int size() {
    return size;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(size);
    out.write(block.array(), block.arrayOffset() + start, size);
  }

  @Nullable String get(int index) {
    int at = start;
    for (int skipped = 0; skipped < index; skipped++) {
      at += Integer.BYTES + Math.max(0, block.getInt(at));
    }
    int length = block.getInt(at);
    return length == ABSENT
        ? null
        : new String(block.array(), block.arrayOffset() + at + Integer.BYTES, length, UTF_8);
  }
}
