package dev.crimp.gateway.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.reduction.wire.DamageException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowsTest {
    private static final Content CONTENT = new Content(Recipe.empty(new DomainId(1)), "etag", null);

    private interface Reader {
        Object read(byte[] row) throws DamageException;
    }

    @Test
    void everyKindOfRowIsReadBackAndRefusesTrailingBytes() throws DamageException {
        var bucket = new Bucket("name", 1, "owner", new DomainId(1), Instant.EPOCH);
        var object = new StoredObject(CONTENT, Instant.EPOCH, 0, "", Map.of("a", "b"));
        var upload = new MultipartUpload("id", Instant.EPOCH, null, Map.of());
        var part = new Part(1, CONTENT, Instant.EPOCH);
        check(bucket, bucket.toRow(), Bucket::fromRow);
        check(object, object.toRow(), StoredObject::fromRow);
        check(upload, upload.toRow(), MultipartUpload::fromRow);
        check(part, part.toRow(), Part::fromRow);
        check(
                List.of(new Layout.Extent(CONTENT.recipe().whole(), null)),
                Layout.pagesOf(List.of(CONTENT)).getFirst(),
                row -> Layout.extents(row, 1));
    }

    private static void check(Object expected, byte[] row, Reader reader) throws DamageException {
        assertThat(reader.read(row)).isEqualTo(expected);
        assertThatThrownBy(() -> reader.read(Arrays.copyOf(row, row.length + 1)))
                .isInstanceOf(DamageException.class);
    }
}
