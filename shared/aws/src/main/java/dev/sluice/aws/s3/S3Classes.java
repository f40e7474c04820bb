package dev.sluice.aws.s3;

import java.util.List;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedMultipartUpload;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;
import software.amazon.awssdk.utils.DateUtils;

/** The SDK's classes for the calls that a run makes. Each links two lambdas for each of its fields when it is first used. */
public final class S3Classes {
    private S3Classes() {}

    /** Initialises them, in the order of a run. It calls nothing. */
    public static List<Object> load() {
        return List.of(
                HeadObjectRequest.builder().build(),
                HeadObjectResponse.builder().build(),
                DateUtils.parseRfc822Date("Tue, 04 Mar 2025 09:15:00 GMT"),
                GetObjectRequest.builder().build(),
                GetObjectResponse.builder().build(),
                CreateMultipartUploadRequest.builder().build(),
                CreateMultipartUploadResponse.builder().build(),
                UploadPartRequest.builder().build(),
                UploadPartResponse.builder().build(),
                PutObjectRequest.builder().build(),
                PutObjectResponse.builder().build(),
                CompletedPart.builder().build(),
                CompletedMultipartUpload.builder().build(),
                CompleteMultipartUploadRequest.builder().build(),
                CompleteMultipartUploadResponse.builder().build());
    }
}
