package dev.crimp.gateway.s3;

import static dev.crimp.gateway.s3.Address.Scope.BUCKET;
import static dev.crimp.gateway.s3.Address.Scope.OBJECT;
import static dev.crimp.gateway.s3.Address.Scope.SERVICE;

import com.google.common.base.Splitter;
import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every operation there is. The first row that matches a request decides, so those with more selectors come first. */
final class Routes {
    private static final String LIST = "prefix delimiter encoding-type ";
    private static final String WRITE = "if-match if-none-match";
    private static final String READ =
            "partNumber versionId response-" + String.join(" response-", ObjectHeaders.STANDARD);

    private final List<Route> table = new ArrayList<>();

    Routes(Catalog catalog, Transfers transfers, MemoryBudget memory) {
        var buckets = new BucketOperations(catalog.buckets());
        var listings = new Listings(catalog, memory);
        var reads = new ObjectReads(catalog.objects(), transfers);
        var writes = new ObjectWrites(catalog.objects(), transfers);
        var deletes = new ObjectDeletes(catalog.objects());
        var uploads = new MultipartOperations(catalog.uploads(), catalog.objects(), transfers);

        add(
                "ListBuckets",
                "GET",
                SERVICE,
                "",
                "prefix max-buckets continuation-token bucket-region",
                listings.metered(buckets::list));

        add("CreateBucket", "PUT", BUCKET, "", "", buckets::create);
        add("HeadBucket", "HEAD", BUCKET, "", "", buckets::head);
        add("DeleteBucket", "DELETE", BUCKET, "", "", buckets::delete);
        add("DeleteObjects", "POST", BUCKET, "delete", "", deletes::deleteMany);
        add("GetBucketLocation", "GET", BUCKET, "location", "", buckets::location);
        add("GetBucketVersioning", "GET", BUCKET, "versioning", "", buckets::versioning);
        add(
                "ListMultipartUploads",
                "GET",
                BUCKET,
                "uploads",
                LIST + "max-uploads key-marker upload-id-marker",
                listings.metered(listings::uploads));
        add(
                "ListObjectsV2",
                "GET",
                BUCKET,
                "list-type",
                LIST + "max-keys continuation-token start-after fetch-owner",
                listings.metered(listings::objectsV2));
        add("ListObjects", "GET", BUCKET, "", LIST + "max-keys marker", listings.metered(listings::objects));

        add("CreateMultipartUpload", "POST", OBJECT, "uploads", "", uploads::create);
        add(
                "UploadPartCopy",
                "PUT",
                OBJECT,
                "uploadId x-amz-copy-source",
                "partNumber x-amz-copy-source-range",
                uploads::copyPart);
        add("UploadPart", "PUT", OBJECT, "uploadId", "partNumber", uploads::putPart);
        add("CompleteMultipartUpload", "POST", OBJECT, "uploadId", WRITE, uploads::complete);
        add("AbortMultipartUpload", "DELETE", OBJECT, "uploadId", "", uploads::abort);
        add(
                "ListParts",
                "GET",
                OBJECT,
                "uploadId",
                "max-parts part-number-marker",
                listings.metered(uploads::listParts));

        add("CopyObject", "PUT", OBJECT, "x-amz-copy-source", WRITE, writes::copy);
        add("PutObject", "PUT", OBJECT, "", WRITE, writes::put);
        add("GetObjectTagging", "GET", OBJECT, "tagging", "versionId", reads::tagging);
        add("GetObject", "GET", OBJECT, "", READ, reads::get);
        add("HeadObject", "HEAD", OBJECT, "", READ, reads::get);
        add("DeleteObject", "DELETE", OBJECT, "", "versionId", deletes::delete);
    }

    /** The route that can do all that the request asks for. */
    Route find(S3Request request) throws S3Exception {
        for (Route route : table) {
            if (route.matches(request)) {
                Unsupported.check(request, route);
                return route;
            }
        }
        throw Unsupported.refusal("This operation");
    }

    private void add(
            String operation,
            String method,
            Address.Scope scope,
            String selectors,
            String options,
            Route.Operation handler) {
        table.add(new Route(operation, method, scope, words(selectors), words(options), handler));
    }

    private static Set<String> words(String list) {
        return Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(list));
    }
}
