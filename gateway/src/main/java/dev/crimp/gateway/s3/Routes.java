package dev.crimp.gateway.s3;

import static dev.crimp.gateway.s3.Address.Scope.BUCKET;
import static dev.crimp.gateway.s3.Address.Scope.OBJECT;
import static dev.crimp.gateway.s3.Address.Scope.SERVICE;

import dev.crimp.gateway.body.Transfers;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.gateway.http.MemoryBudget;
import java.util.List;

/** Every operation there is. The first row that matches a request decides, so those that need more come first. */
final class Routes {
    private static final String COPY_SOURCE = "x-amz-copy-source";
    private static final String[] LIST = {"prefix", "delimiter", "encoding-type"};
    private static final String[] CONDITIONS = {"if-match", "if-none-match"};
    private static final String[] OVERRIDES =
            ObjectHeaders.STANDARD.stream().map(name -> "response-" + name).toArray(String[]::new);

    private final List<Route> table;

    Routes(Catalog catalog, Transfers transfers, MemoryBudget memory) {
        var buckets = new BucketOperations(catalog.buckets());
        var listings = new Listings(catalog, memory);
        var reads = new ObjectReads(catalog.objects(), transfers);
        var writes = new ObjectWrites(catalog.objects(), transfers);
        var deletes = new ObjectDeletes(catalog.objects());
        var uploads = new MultipartOperations(catalog.uploads(), catalog.objects(), transfers);

        table = List.of(
                new Route("ListBuckets", "GET", SERVICE, listings.metered(buckets::list))
                        .takes("prefix", "max-buckets", "continuation-token", "bucket-region"),
                new Route("CreateBucket", "PUT", BUCKET, buckets::create),
                new Route("HeadBucket", "HEAD", BUCKET, buckets::head),
                new Route("DeleteBucket", "DELETE", BUCKET, buckets::delete),
                new Route("DeleteObjects", "POST", BUCKET, deletes::deleteMany).needs("delete"),
                new Route("GetBucketLocation", "GET", BUCKET, buckets::location).needs("location"),
                new Route("GetBucketVersioning", "GET", BUCKET, buckets::versioning).needs("versioning"),
                new Route("ListMultipartUploads", "GET", BUCKET, listings.metered(listings::uploads))
                        .needs("uploads")
                        .takes(LIST)
                        .takes("max-uploads", "key-marker", "upload-id-marker"),
                new Route("ListObjectsV2", "GET", BUCKET, listings.metered(listings::objectsV2))
                        .needs("list-type")
                        .takes(LIST)
                        .takes("max-keys", "continuation-token", "start-after", "fetch-owner"),
                new Route("ListObjects", "GET", BUCKET, listings.metered(listings::objects))
                        .takes(LIST)
                        .takes("max-keys", "marker"),
                new Route("CreateMultipartUpload", "POST", OBJECT, uploads::create).needs("uploads"),
                new Route("UploadPartCopy", "PUT", OBJECT, uploads::copyPart)
                        .needs("uploadId")
                        .takes("partNumber")
                        .needsHeader(COPY_SOURCE)
                        .takesHeaders("x-amz-copy-source-range"),
                new Route("UploadPart", "PUT", OBJECT, uploads::putPart)
                        .needs("uploadId")
                        .takes("partNumber"),
                new Route("CompleteMultipartUpload", "POST", OBJECT, uploads::complete)
                        .needs("uploadId")
                        .takesHeaders(CONDITIONS),
                new Route("AbortMultipartUpload", "DELETE", OBJECT, uploads::abort).needs("uploadId"),
                new Route("ListParts", "GET", OBJECT, listings.metered(uploads::listParts))
                        .needs("uploadId")
                        .takes("max-parts", "part-number-marker"),
                new Route("CopyObject", "PUT", OBJECT, writes::copy)
                        .needsHeader(COPY_SOURCE)
                        .takesHeaders(CONDITIONS),
                new Route("PutObject", "PUT", OBJECT, writes::put).takesHeaders(CONDITIONS),
                new Route("GetObjectTagging", "GET", OBJECT, reads::tagging)
                        .needs("tagging")
                        .takes("versionId"),
                new Route("GetObject", "GET", OBJECT, reads::get)
                        .takes("partNumber", "versionId")
                        .takes(OVERRIDES),
                new Route("HeadObject", "HEAD", OBJECT, reads::get)
                        .takes("partNumber", "versionId")
                        .takes(OVERRIDES),
                new Route("DeleteObject", "DELETE", OBJECT, deletes::delete).takes("versionId"));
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
}
