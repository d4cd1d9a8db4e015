package dev.crimp.gateway.catalog;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.storage.meta.Cursor;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Creates, finds and deletes buckets. */
public final class BucketCatalog {
    private static final Pattern NAME =
            Pattern.compile("(?!.*(\\.\\.|\\.-|-\\.))(?!(\\d+\\.){3}\\d+$)[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");
    private static final int SWEEP_ROWS = 10_000;

    private final MetaStore meta;
    private final InstantSource clock;

    BucketCatalog(MetaStore meta, InstantSource clock) {
        this.meta = meta;
        this.clock = clock;
    }

    /** Changes nothing if the owner has the bucket already. */
    public Bucket create(String name, String owner, DomainId domain) throws IOException {
        if (!NAME.matcher(name).matches()) {
            throw S3Error.INVALID_BUCKET_NAME.because(
                    "A bucket's name is a host name of 3 to 63 lowercase letters, digits, dots and hyphens.");
        }
        return meta.write(rows -> {
            Bucket bucket = find(rows, name);
            if (bucket == null) {
                rows.add(Keys.BUCKETS_EVER, 1);
                bucket = new Bucket(name, rows.counter(Keys.BUCKETS_EVER), owner, domain, clock.instant());
                rows.put(Keys.bucket(name), bucket.toRow());
            } else if (!bucket.owner().equals(owner)) {
                throw S3Error.BUCKET_ALREADY_EXISTS.because("Another account has a bucket of this name.");
            }
            return bucket;
        });
    }

    public Bucket get(String name) throws IOException {
        Bucket bucket = meta.<@Nullable Bucket>read(rows -> find(rows, name));
        if (bucket == null) {
            throw noSuchBucket();
        }
        return bucket;
    }

    /** The first of an owner's buckets whose names start with {@code prefix} and come after {@code after}. */
    public List<Bucket> list(String owner, String prefix, String after, int limit) throws IOException {
        return meta.read(rows -> {
            var found = new ArrayList<Bucket>();
            Cursor cursor = rows.scan(Keys.bucket(prefix));
            cursor.seek(Keys.bucket(after + "\0"));
            while (found.size() < limit && cursor.next()) {
                Bucket bucket = Bucket.fromRow(cursor.value());
                if (bucket.owner().equals(owner)) {
                    found.add(bucket);
                }
            }
            return found;
        });
    }

    /** Deletes a bucket that has no objects, and with it any uploads in progress. */
    public void delete(Bucket bucket) throws IOException {
        boolean unswept = meta.write(rows -> {
            checkLive(rows, bucket);
            if (rows.scan(Keys.objects(bucket.id())).next()) {
                throw S3Error.BUCKET_NOT_EMPTY.because("The bucket has objects.");
            }
            rows.delete(Keys.bucket(bucket.name()));
            rows.put(Keys.deletedBucket(bucket.id()), bucket.toRow());
            return sweep(rows);
        });
        while (unswept) {
            unswept = meta.write(BucketCatalog::sweep);
        }
    }

    /** Every write into a bucket calls this, since the bucket may have gone while its body arrived. */
    static void checkLive(MetaReader rows, Bucket bucket) throws IOException {
        Bucket current = find(rows, bucket.name());
        if (current == null || current.id() != bucket.id()) {
            throw noSuchBucket();
        }
    }

    /** Removes some uploads of deleted buckets, also those that a crash left, and returns whether more may remain. */
    private static boolean sweep(MetaWriter rows) throws IOException {
        int removed = 0;
        for (Cursor deleted = rows.scan(Keys.DELETED_BUCKETS); deleted.next(); ) {
            for (Cursor uploads = rows.scan(
                            Keys.uploads(Bucket.fromRow(deleted.value()).id()));
                    uploads.next(); ) {
                if (removed >= SWEEP_ROWS) {
                    return true;
                }
                removed += UploadCatalog.remove(
                        rows,
                        uploads.key(),
                        MultipartUpload.fromRow(uploads.value()).id());
            }
            rows.delete(deleted.key());
        }
        return false;
    }

    private static @Nullable Bucket find(MetaReader rows, String name) throws IOException {
        byte[] row = rows.get(Keys.bucket(name));
        return row == null ? null : Bucket.fromRow(row);
    }

    private static S3Exception noSuchBucket() {
        return S3Error.NO_SUCH_BUCKET.because("The specified bucket does not exist.");
    }
}
