package io.tablero.insights.cluster;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of record, such as incidents.
 *
 * @param prefix of its codes
 * @param reader the inverse of {@link Facts#writeTo}
 * @param update what to keep, given a record's new facts and those that they replace
 */
public record RecordKind<F extends Facts>(
    String name, String prefix, Function<ByteBuffer, F> reader, BinaryOperator<F> update) {

  /** Leads every block. Nodes of two releases must not share a cluster if it differs. */
  private static final byte FORMAT = 5;

  String blocksCache() {
    return name + "-blocks";
  }

  String documentsCache() {
    return name + "-documents";
  }

  /** The block lists the ids of the records whose facts lie apart, and then holds the others. */
  byte[] pack(Collection<Long> apart, List<F> block) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(bytes)) {
      out.writeByte(FORMAT);
      out.writeInt(apart.size());
      for (long id : apart) {
        out.writeLong(id);
      }
      for (F facts : block) {
        facts.writeTo(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The facts within the block. */
  Stream<F> unpack(byte[] packed) {
    ByteBuffer in = ByteBuffer.wrap(packed);
    readApart(in);
    return Stream.iterate(in, ByteBuffer::hasRemaining, rest -> rest).map(reader);
  }

  static List<Long> apart(byte @Nullable [] packed) {
    return packed == null ? List.of() : readApart(ByteBuffer.wrap(packed));
  }

  private static List<Long> readApart(ByteBuffer in) {
    if (in.get() != FORMAT) {
      throw new IllegalStateException("A block was written by another release. Restart all nodes.");
    }
    return Stream.generate(in::getLong).limit(in.getInt()).toList();
  }
}
