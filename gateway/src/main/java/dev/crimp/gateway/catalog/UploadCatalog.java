package dev.crimp.gateway.catalog;

import com.google.common.collect.Lists;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.checksum.ChecksumScheme;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.reduction.recipe.Recipe;
import dev.crimp.storage.content.ContentStore;
import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Multipart uploads, from their start to the object that they become. */
public final class UploadCatalog {
    /** An upload in a listing. */
    public record Listed(
            String key,
            String id,
            Instant initiated,
            @Nullable ChecksumScheme scheme) {}

    /** An upload and some of its parts, as of one moment. */
    public record WithParts(MultipartUpload upload, List<Part> parts) {}

    private record Selection(MultipartUpload upload, List<Content> parts) {}

    private final MetaStore meta;
    private final ContentStore contents;
    private final ObjectCatalog objects;
    private final InstantSource clock;
    private final RandomGenerator random;

    UploadCatalog(
            MetaStore meta, ContentStore contents, ObjectCatalog objects, InstantSource clock, RandomGenerator random) {
        this.meta = meta;
        this.contents = contents;
        this.objects = objects;
        this.clock = clock;
        this.random = random;
    }

    public MultipartUpload start(ObjectName name, @Nullable ChecksumScheme scheme, Map<String, String> headers)
            throws IOException {
        Instant now = clock.instant();
        // The time comes first, because a key's uploads are listed both by id and by age.
        String id = "%012x%016x%016x".formatted(now.toEpochMilli(), random.nextLong(), random.nextLong());
        var upload = new MultipartUpload(id, now, scheme, headers);
        return meta.write(rows -> {
            BucketCatalog.checkLive(rows, name.bucket());
            rows.put(Keys.upload(name, id), upload.toRow());
            return upload;
        });
    }

    public MultipartUpload get(ObjectName name, String id) throws IOException {
        return meta.read(rows -> require(rows, name, id));
    }

    /** Replaces any part of that number. */
    public Part putPart(ObjectName name, String id, int number, Content content) throws IOException {
        var part = new Part(number, content, clock.instant());
        return meta.write(rows -> {
            require(rows, name, id);
            contents.retain(rows, content.recipe());
            rows.put(Keys.part(id, number), part.toRow());
            return part;
        });
    }

    public WithParts listParts(ObjectName name, String id, int after, int limit) throws IOException {
        return meta.read(rows -> {
            MultipartUpload upload = require(rows, name, id);
            var parts = new ArrayList<Part>();
            Cursor cursor = rows.scan(Keys.parts(id));
            cursor.seek(Keys.part(id, after + 1));
            while (parts.size() < limit && cursor.next()) {
                parts.add(Part.fromRow(cursor.value()));
            }
            return new WithParts(upload, parts);
        });
    }

    /** With {@code afterId} not empty, the page starts among the uploads of the key that it follows. */
    public Page<Listed> list(Bucket bucket, ListQuery query, String afterId) throws IOException {
        byte[] scope = Keys.uploads(bucket.id());
        byte[] start = afterId.isEmpty()
                ? query.start(scope)
                : Keys.upload(new ObjectName(bucket, query.after()), afterId + "\0");
        return meta.read(rows -> query.run(rows, scope, start, (key, row) -> {
            MultipartUpload upload = MultipartUpload.fromRow(row);
            return new Listed(key, upload.id(), upload.initiated(), upload.scheme());
        }));
    }

    public void abort(ObjectName name, String id) throws IOException {
        meta.write(rows ->
                remove(rows, Keys.upload(name, id), require(rows, name, id).id()));
    }

    /** Repeating a completion succeeds, and changes nothing, for as long as its object stands. */
    public StoredObject complete(ObjectName name, String id, Completion completion, WriteCondition condition)
            throws IOException {

        try {
            return assemble(name, id, completion, condition);
        } catch (S3Exception e) {
            StoredObject object = meta.<@Nullable StoredObject>read(rows -> ObjectCatalog.find(rows, name));
            if (e.error() == S3Error.NO_SUCH_UPLOAD && object != null && completion.made(object, id)) {
                return object;
            }
            throw e;
        }
    }

    /** Joining recipes writes downstream, which no transaction may wait for, so the parts are selected twice. */
    private StoredObject assemble(ObjectName name, String id, Completion completion, WriteCondition condition)
            throws IOException {
        Selection selection = meta.read(rows -> new Selection(require(rows, name, id), completion.select(rows, id)));
        List<Content> parts = selection.parts();
        Checksum checksum = completion.join(selection.upload().scheme(), parts);
        Recipe recipe = contents.join(name.bucket().domain(), Lists.transform(parts, Content::recipe));
        var object = new StoredObject(
                new Content(recipe, completion.etag(), checksum),
                clock.instant(),
                parts.size(),
                id,
                selection.upload().headers());
        List<byte[]> layout = Layout.pagesOf(parts);
        return meta.write(rows -> {
            require(rows, name, id);
            completion.select(rows, id);
            remove(rows, Keys.upload(name, id), id);
            return objects.replace(rows, name, object, layout, condition);
        });
    }

    /** Deletes an upload with its parts, and returns how many rows those were. */
    static int remove(MetaWriter rows, byte[] key, String id) throws IOException {
        rows.delete(key);
        int removed = 1;
        for (Cursor parts = rows.scan(Keys.parts(id)); parts.next(); removed++) {
            rows.delete(parts.key());
        }
        return removed;
    }

    private static MultipartUpload require(MetaReader rows, ObjectName name, String id) throws IOException {
        BucketCatalog.checkLive(rows, name.bucket());
        byte[] row = rows.get(Keys.upload(name, id));
        if (row == null) {
            throw S3Error.NO_SUCH_UPLOAD.because("The upload does not exist. It may have been aborted or completed.");
        }
        return MultipartUpload.fromRow(row);
    }
}
