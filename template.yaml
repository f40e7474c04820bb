AWSTemplateFormatVersion: "2010-09-09"
# The language extensions fill in parameters first. Without them, SAM publishes no new version when only a parameter changes.
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Description: Sluice turns the XML and flat files that land in a bucket into tables that Athena can query.

Parameters:
  ExistingInbox:
    Type: String
    Default: ""
    Description: The name of a bucket to read instead of a new one. Its EventBridge notifications must be on.
  InboxPrefix:
    Type: String
    Default: ""
    AllowedPattern: "^([A-Za-z0-9_.-]+/)*$"
    ConstraintDescription: must be empty or end with a slash, and have only letters, digits, _, . and -
    Description: Only keys that start with this are read, like incoming/. The folder after it names the feed.
  KmsKeyArn:
    Type: String
    Default: ""
    AllowedPattern: "^$|^arn:[a-z-]+:kms:[a-z0-9-]+:[0-9]{12}:key/.+$"
    ConstraintDescription: must be the ARN of a key, not of an alias
    Description: A KMS key that encrypts the stack's buckets, and with which the functions may read an existing inbox.
  DatabaseName:
    Type: String
    Default: sluice
    AllowedPattern: "[a-z][a-z0-9_]*"
    Description: The Glue database to create. Each stack in an account and region needs its own.
  SplitPrefix:
    Type: String
    Default: split/
    MinLength: 1
    Description: Keys that start with this, after InboxPrefix, go to the splitter; all others are extracted.
  SubJobQueues:
    Type: String
    Default: subjobs-*
    MinLength: 1
    Description: The name, or a pattern for the names, of the queues that the splitter may send to.
  MemorySize:
    Type: Number
    Default: 1769
    MinValue: 512
    MaxValue: 10240
    Description: Megabytes per function. Each 1,769 brings one processor.
  LargeFileMegabytes:
    Type: Number
    Default: 2048
    MinValue: 1
    Description: Files above this size are shared among many functions.
  # A new account may run only 10 functions at once, and cannot reserve any. These defaults leave room within that.
  ExtractConcurrency:
    Type: Number
    Default: 3
    MinValue: 2
    MaxValue: 1000
    Description: The most uploads that are extracted at once. Raise it if your account's Lambda quota allows.
  SplitConcurrency:
    Type: Number
    Default: 2
    MinValue: 2
    MaxValue: 1000
    Description: The most uploads that are split at once.
  CommitConcurrency:
    Type: Number
    Default: 2
    MinValue: 2
    MaxValue: 1000
    Description: The most Iceberg feeds that are committed to at once.
  LargeFileConcurrency:
    Type: Number
    Default: 2
    MinValue: 1
    MaxValue: 2000
    Description: The most functions that share one large file. Raise it if your account's Lambda quota allows.
  ReplayConcurrency:
    Type: Number
    Default: 3
    MinValue: 1
    MaxValue: 2000
    Description: The most functions that share a replay, each taking 100 sources at a time. Raise it if your account's Lambda quota allows.
  LogLevel:
    Type: String
    Default: INFO
    AllowedValues: [INFO, DEBUG]
    Description: DEBUG also logs how each XML document is opened and read.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365, 731, 1827, 3653]
  OldVersionDays:
    Type: Number
    Default: 30
    MinValue: 1
    Description: How long replaced uploads and results can be recovered.
  MaskSecretName:
    Type: String
    Default: ""
    AllowedPattern: "^[\\w/+=.@-]*$"
    Description: "The name of the secret in Secrets Manager that columns with 'mask: hash' are hashed with."
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to the alarms.
  StatusSchedule:
    Type: String
    Default: rate(15 minutes)
    MinLength: 1
    Description: When to check for late feeds and refresh the status page.
  CompactionSchedule:
    Type: String
    Default: rate(15 minutes)
    MinLength: 1
    Description: When to compact the Iceberg tables that need it, and to apply any commits that are still pending.
  StagingMetadataUrl:
    Type: String
    Default: ""
    AllowedPattern: "^$|^jdbc:(?!.*([Pp][Aa][Ss][Ss][Ww][Oo][Rr][Dd]|[Pp][Ww][Dd])=).+$"
    ConstraintDescription: must be a JDBC URL without a password
    Description: The JDBC URL of the database with the staging metadata, which feeds can also be loaded into. Without one, nothing for staging or loading is deployed.
  StagingMetadataSecret:
    Type: String
    Default: ""
    Description: The name of the secret with that database's login.
  StagingSecretPrefix:
    Type: String
    Default: sluice/
    MinLength: 1
    Description: Staging may read only the secrets whose names start with this.
  StagingConnectionsQuery:
    Type: String
    Default: ""
    Description: Replaces the query for connections.
  StagingExtractionsQuery:
    Type: String
    Default: ""
    Description: Replaces the query for extractions.
  StagingMappingsQuery:
    Type: String
    Default: ""
    Description: Replaces the query for column mappings. Its one ? is the extraction's id.
  StagingParallel:
    Type: Number
    Default: 4
    MinValue: 1
    MaxValue: 40
    Description: The most extractions that run at once.
  StagingSchedule:
    Type: String
    Default: ""
    Description: When to stage, like cron(0 2 * * ? *). Without it, start the state machine yourself.
  StagingSubnets:
    Type: CommaDelimitedList
    Default: ""
    Description: Subnets that reach the databases, S3, Secrets Manager and, for Iceberg feeds, Glue. Without them, staging runs outside any VPC.
  StagingSecurityGroups:
    Type: CommaDelimitedList
    Default: ""
    Description: The security groups for those subnets.

Conditions:
  NewInbox: !Equals [!Ref ExistingInbox, ""]
  HasInboxPrefix: !Not [!Equals [!Ref InboxPrefix, ""]]
  HasKmsKey: !Not [!Equals [!Ref KmsKeyArn, ""]]
  HasMaskSecret: !Not [!Equals [!Ref MaskSecretName, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasStaging: !Not [!Equals [!Ref StagingMetadataUrl, ""]]
  HasStagingSchedule: !And [!Condition HasStaging, !Not [!Equals [!Ref StagingSchedule, ""]]]
  HasStagingVpc: !Not [!Equals [!Join ["", !Ref StagingSubnets], ""]]

Globals:
  Function:
    Runtime: java25
    Architectures: [arm64]
    MemorySize: !Ref MemorySize
    Timeout: 900
    AutoPublishAlias: live
    SnapStart:
      ApplyOn: PublishedVersions
    Environment:
      Variables:
        # Lambda turns the optimising compiler off by default; the first two flags turn it on. A larger metaspace avoids
        # collections while classes load. jvm.flags is config/jvm.flags, which each function's jar carries. The
        # threshold after it compiles code that runs once per event later than the command does.
        JAVA_TOOL_OPTIONS: >-
          -XX:+TieredCompilation -XX:TieredStopAtLevel=4 --enable-native-access=ALL-UNNAMED -XX:MetaspaceSize=64m
          -XX:+IgnoreUnrecognizedVMOptions -XX:Flags=/var/task/jvm.flags
          -XX:Tier3InvocationThreshold=1000
        SLUICE_LOG_LEVEL: !Ref LogLevel
        SLUICE_STACK: !Ref AWS::StackName
        SLUICE_LAKE: !Sub s3://${Lake}

Resources:
  # Storage. The inbox is only ever read and the lake sends no events, so output cannot trigger input.
  # The language extensions refuse the deletion policy RetainExceptOnCreate.

  Inbox:
    Type: AWS::S3::Bucket
    Condition: NewInbox
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKmsKey
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: aws:kms, KMSMasterKeyID: !Ref KmsKeyArn}, BucketKeyEnabled: true}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      NotificationConfiguration:
        EventBridgeConfiguration: {EventBridgeEnabled: true}
      LifecycleConfiguration:
        Rules:
          - Id: leftovers
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 7}
            NoncurrentVersionExpiration: {NoncurrentDays: !Ref OldVersionDays}
            ExpiredObjectDeleteMarker: true

  InboxPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: NewInbox
    Properties:
      Bucket: !Ref Inbox
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Inbox.Arn, !Sub "${Inbox.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  Lake:
    Type: AWS::S3::Bucket
    # S3 tests the queue at once, so its policy must come first. DependsOn cannot name a resource that may not exist.
    Metadata:
      CreatedAfter: !If [HasStaging, !Ref LoadQueuePolicy, ""]
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - !If
            - HasKmsKey
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: aws:kms, KMSMasterKeyID: !Ref KmsKeyArn}, BucketKeyEnabled: true}
            - {ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}
      VersioningConfiguration: {Status: Enabled}
      # Whatever changes published rows changes a receipt: a file, a retraction, a replay or a repair.
      NotificationConfiguration: !If
        - HasStaging
        - QueueConfigurations:
            - {Event: "s3:ObjectCreated:*", Queue: !GetAtt LoadQueue.Arn, Filter: {S3Key: {Rules: [{Name: prefix, Value: receipts/}]}}}
            - {Event: "s3:ObjectRemoved:*", Queue: !GetAtt LoadQueue.Arn, Filter: {S3Key: {Rules: [{Name: prefix, Value: receipts/}]}}}
        - !Ref AWS::NoValue
      LifecycleConfiguration:
        Rules:
          # Unpublished parts outlive the 14 days that a dead letter waits, so that its retry can still finish a commit.
          - Id: leftovers
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 15}
            NoncurrentVersionExpiration: {NoncurrentDays: !Ref OldVersionDays}
            ExpiredObjectDeleteMarker: true
          - {Id: jobs, Status: Enabled, Prefix: jobs/, ExpirationInDays: 7}
          - {Id: queries, Status: Enabled, Prefix: queries/, ExpirationInDays: 7}
          # A message can wait 14 days in its queue, and as long again among its dead letters.
          - {Id: splits, Status: Enabled, Prefix: splits/, ExpirationInDays: 30}
          # Each check replaces these, and their old versions are of no use.
          - {Id: page, Status: Enabled, Prefix: status/, NoncurrentVersionExpiration: {NoncurrentDays: 1}}
          - {Id: roll-ups, Status: Enabled, Prefix: commits/_status/, NoncurrentVersionExpiration: {NoncurrentDays: 1}}
          # No rule may expire a current object under iceberg/ or commits/. Compaction removes what no snapshot needs.

  LakePolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Lake
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Lake.Arn, !Sub "${Lake.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  Database:
    Type: AWS::Glue::Database
    Properties:
      CatalogId: !Ref AWS::AccountId
      DatabaseInput:
        Name: !Ref DatabaseName

  WorkGroup:
    Type: AWS::Athena::WorkGroup
    Properties:
      Name: !Ref AWS::StackName
      RecursiveDeleteOption: true
      WorkGroupConfiguration:
        EnforceWorkGroupConfiguration: false
        ResultConfiguration:
          OutputLocation: !Sub s3://${Lake}/queries/

  UseKmsKey:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasKmsKey
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [kms:Decrypt, kms:GenerateDataKey]
            Resource: !Ref KmsKeyArn
            Condition: {StringEquals: {kms:ViaService: !Sub "s3.${AWS::Region}.amazonaws.com"}}

  ReadMaskSecret:
    Type: AWS::IAM::ManagedPolicy
    Condition: HasMaskSecret
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: secretsmanager:GetSecretValue
            Resource: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${MaskSecretName}-??????

  ReadInbox:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          # Without ListBucket, S3 answers 403 rather than 404 for an object that is gone.
          - Effect: Allow
            Action: s3:ListBucket
            Resource: !If [NewInbox, !GetAtt Inbox.Arn, !Sub "arn:${AWS::Partition}:s3:::${ExistingInbox}"]
          - Effect: Allow
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource: !If
              - NewInbox
              - !Sub ${Inbox.Arn}/${InboxPrefix}*
              - !Sub arn:${AWS::Partition}:s3:::${ExistingInbox}/${InboxPrefix}*

  AnnounceCompletion:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: events:PutEvents
            Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/default
            Condition: {StringEquals: {events:source: sluice}}

  CommitToIceberg:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
            Resource: !Sub ${Lake.Arn}/iceberg/*
          # The last two are for the plain table that an Iceberg one replaces.
          - Effect: Allow
            Action: [glue:GetTable, glue:GetTables, glue:CreateTable, glue:UpdateTable, glue:GetPartitions, glue:BatchDeletePartition]
            Resource:
              - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:catalog
              - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:database/${Database}
              - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:table/${Database}/*

  # Extracting: a function, its logs, the rule that picks its uploads, and its queues. The splitter repeats the block.

  ExtractFunction:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      CodeUri: functions/extract/target/function.jar
      Handler: dev.sluice.extract.ExtractHandler
      AutoPublishAliasAllProperties: true
      LoggingConfig: {LogGroup: !Ref ExtractLogs}
      # Lambda drops a snapshot after 14 idle days. The next upload would then be refused and wait 90 minutes in its queue.
      Events:
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Event": "s3:TestEvent"}'}
      Environment:
        Variables:
          # The parameter and not the resource, so that a change publishes a version.
          SLUICE_GLUE_DATABASE: !Ref DatabaseName
          SLUICE_MASK_SECRET_ID: !Ref MaskSecretName
          SLUICE_INBOX_PREFIX: !Ref InboxPrefix
          SLUICE_IGNORED_PREFIX: !If [HasInboxPrefix, !Sub "${InboxPrefix}${SplitPrefix}", ""]
          SLUICE_LARGE_FILE_MB: !Ref LargeFileMegabytes
          SLUICE_EVENT_BUS: default
          SLUICE_QUEUE_URL: !Ref ExtractQueue
          SLUICE_COMMIT_QUEUE_URL: !Ref CommitQueue
          # Spelled out, since the machines refer to this function.
          SLUICE_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-large-file
          SLUICE_REPLAY_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-replay
      Policies:
        - !Ref ReadInbox
        - !If [HasMaskSecret, !Ref ReadMaskSecret, !Ref AWS::NoValue]
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - !Ref AnnounceCompletion
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Lake.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub ${Lake.Arn}/*
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource:
                - !Sub ${Lake.Arn}/tables/*
                - !Sub ${Lake.Arn}/errors/*
                - !Sub ${Lake.Arn}/receipts/*
                - !Sub ${Lake.Arn}/failures/*
                - !Sub ${Lake.Arn}/commits/*
                - !Sub ${Lake.Arn}/jobs/*
            - Effect: Allow
              Action: [s3:PutObject, s3:AbortMultipartUpload]
              Resource: !Sub ${Lake.Arn}/iceberg/*/data/*
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt CommitQueue.Arn
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Lake.Arn}/feeds/*.inferred.yaml
            - Effect: Allow
              Action:
                - glue:GetTable
                - glue:GetTables
                - glue:CreateTable
                - glue:UpdateTable
                - glue:DeleteTable
                - glue:CreatePartition
                - glue:UpdatePartition
                - glue:GetPartitions
                - glue:BatchUpdatePartition
                - glue:BatchDeletePartition
              Resource:
                - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:catalog
                - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:database/${Database}
                - !Sub arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:table/${Database}/*
            - Effect: Allow
              Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
              Resource: !GetAtt ExtractQueue.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-large-file

  # SAM's own SQS event would let the role read every queue in the account.
  ExtractPolling:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt ExtractQueue.Arn
      FunctionName: !Ref ExtractFunction.Alias
      BatchSize: 1
      ScalingConfig: {MaximumConcurrency: !Ref ExtractConcurrency}
      FunctionResponseTypes: [ReportBatchItemFailures]

  ExtractLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  ExtractUploads:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.s3]
        detail-type: [Object Created]
        detail:
          bucket: {name: [!If [NewInbox, !Ref Inbox, !Ref ExistingInbox]]}
          # A rule cannot ask for one prefix and exclude another, so with InboxPrefix the function ignores the splitter's keys.
          object: {key: [!If [HasInboxPrefix, {prefix: !Ref InboxPrefix}, {anything-but: {prefix: !Ref SplitPrefix}}]]}
      Targets:
        - {Id: queue, Arn: !GetAtt ExtractQueue.Arn, DeadLetterConfig: {Arn: !GetAtt ExtractDeadLetters.Arn}}

  ExtractQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400
      RedrivePolicy: {deadLetterTargetArn: !GetAtt ExtractDeadLetters.Arn, maxReceiveCount: 6}

  ExtractDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  ExtractQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref ExtractQueue, !Ref ExtractDeadLetters]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: "*"
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt ExtractUploads.Arn}}

  # Committing: one function for each Iceberg feed applies what many have converted, in batches.

  CommitFunction:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      CodeUri: functions/commit/target/function.jar
      Handler: dev.sluice.commit.CommitHandler
      AutoPublishAliasAllProperties: true
      # It is not primed, so a snapshot would save little.
      SnapStart: {ApplyOn: None}
      LoggingConfig: {LogGroup: !Ref CommitLogs}
      # The next scheduled call is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 0}
      Events:
        Compact:
          Type: Schedule
          Properties: {Schedule: !Ref CompactionSchedule}
      Environment:
        Variables:
          SLUICE_GLUE_DATABASE: !Ref DatabaseName
          SLUICE_EVENT_BUS: default
          SLUICE_QUEUE_URL: !Ref CommitQueue
      Policies:
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - !Ref AnnounceCompletion
        - !Ref CommitToIceberg
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Lake.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub ${Lake.Arn}/*
            # It finishes each source's commit, which for a feed that changes its format has plain objects too.
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource:
                - !Sub ${Lake.Arn}/tables/*
                - !Sub ${Lake.Arn}/errors/*
                - !Sub ${Lake.Arn}/receipts/*
                - !Sub ${Lake.Arn}/commits/*
            - Effect: Allow
              Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
              Resource: !GetAtt CommitQueue.Arn

  CommitPolling:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt CommitQueue.Arn
      FunctionName: !Ref CommitFunction.Alias
      BatchSize: 10
      ScalingConfig: {MaximumConcurrency: !Ref CommitConcurrency}
      FunctionResponseTypes: [ReportBatchItemFailures]

  CommitLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  CommitQueue:
    Type: AWS::SQS::Queue
    Properties:
      FifoQueue: true
      # The limit on messages a second then applies to each feed, and not to all together.
      DeduplicationScope: messageGroup
      FifoThroughputLimit: perMessageGroupId
      SqsManagedSseEnabled: true
      # Just over the function's timeout, since a message that is in flight holds up its whole feed.
      VisibilityTimeout: 960
      MessageRetentionPeriod: 1209600
      RedrivePolicy: {deadLetterTargetArn: !GetAtt CommitDeadLetters.Arn, maxReceiveCount: 6}

  CommitDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {FifoQueue: true, SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  CommitAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An Iceberg feed could not be committed to or compacted, so its new rows may be waiting. The commit function's log says why.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: ignore
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref CommitFunction}]
      Statistic: Sum
      Period: 300

  # Splitting

  SplitFunction:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      CodeUri: functions/split/target/function.jar
      Handler: dev.sluice.split.SplitHandler
      AutoPublishAliasAllProperties: true
      LoggingConfig: {LogGroup: !Ref SplitLogs}
      Events:
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Event": "s3:TestEvent"}'}
      Environment:
        Variables:
          SLUICE_SPLIT_PREFIX: !Sub ${InboxPrefix}${SplitPrefix}
          SLUICE_EVENT_BUS: default
          SLUICE_QUEUE_URL: !Ref SplitQueue
          # Spelled out, since the machine refers to this function.
          SLUICE_STATE_MACHINE: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-long-split
      Policies:
        - !Ref ReadInbox
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - !Ref AnnounceCompletion
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Lake.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub ${Lake.Arn}/*
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource:
                - !Sub ${Lake.Arn}/errors/*
                - !Sub ${Lake.Arn}/commits/*
                - !Sub ${Lake.Arn}/receipts/*
                - !Sub ${Lake.Arn}/failures/*
                - !Sub ${Lake.Arn}/splits/*
            - Effect: Allow
              Action: [sqs:GetQueueUrl, sqs:GetQueueAttributes, sqs:SendMessage]
              Resource: !Sub arn:${AWS::Partition}:sqs:${AWS::Region}:${AWS::AccountId}:${SubJobQueues}
            - Effect: Allow
              Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes, sqs:ChangeMessageVisibility]
              Resource: !GetAtt SplitQueue.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-long-split

  SplitPolling:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt SplitQueue.Arn
      FunctionName: !Ref SplitFunction.Alias
      BatchSize: 1
      ScalingConfig: {MaximumConcurrency: !Ref SplitConcurrency}
      FunctionResponseTypes: [ReportBatchItemFailures]

  SplitLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  SplitUploads:
    Type: AWS::Events::Rule
    Properties:
      EventPattern:
        source: [aws.s3]
        detail-type: [Object Created]
        detail:
          bucket: {name: [!If [NewInbox, !Ref Inbox, !Ref ExistingInbox]]}
          object: {key: [{prefix: !Sub "${InboxPrefix}${SplitPrefix}"}]}
      Targets:
        - {Id: queue, Arn: !GetAtt SplitQueue.Arn, DeadLetterConfig: {Arn: !GetAtt SplitDeadLetters.Arn}}

  SplitQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400
      RedrivePolicy: {deadLetterTargetArn: !GetAtt SplitDeadLetters.Arn, maxReceiveCount: 6}

  SplitDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  SplitQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref SplitQueue, !Ref SplitDeadLetters]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: "*"
            Condition: {ArnEquals: {aws:SourceArn: !GetAtt SplitUploads.Arn}}

  # Workflows

  ExtractMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/extract.asl.json
      DefinitionSubstitutions:
        ExtractFunction: !Ref ExtractFunction.Alias
        LargeFileMachine: !Ref LargeFileMachine
        Partition: !Ref AWS::Partition
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Ref ExtractFunction.Alias
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Ref LargeFileMachine
            - Effect: Allow
              Action: [states:DescribeExecution, states:StopExecution]
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-large-file:*
            # Step Functions waits for another execution through this rule of its own.
            - Effect: Allow
              Action: [events:PutRule, events:PutTargets, events:DescribeRule]
              Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:rule/StepFunctionsGetEventsForStepFunctionsExecutionRule

  LargeFileMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-large-file
      DefinitionUri: statemachines/large-file.asl.json
      DefinitionSubstitutions:
        ExtractFunction: !Ref ExtractFunction.Alias
        LargeFileConcurrency: !Sub ${LargeFileConcurrency}
        Partition: !Ref AWS::Partition
      Policies:
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Ref ExtractFunction.Alias
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Lake.Arn}/jobs/*
            # A Distributed Map runs its items as executions of the same machine.
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-large-file
            - Effect: Allow
              Action: [states:DescribeExecution, states:StopExecution]
              Resource:
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-large-file:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-large-file/*

  ReplayMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-replay
      DefinitionUri: statemachines/replay.asl.json
      DefinitionSubstitutions:
        ExtractFunction: !Ref ExtractFunction.Alias
        ReplayConcurrency: !Sub ${ReplayConcurrency}
        Partition: !Ref AWS::Partition
      Policies:
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Ref ExtractFunction.Alias
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Lake.Arn}/jobs/*
            # A Distributed Map runs its items as executions of the same machine.
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:stateMachine:${AWS::StackName}-replay
            - Effect: Allow
              Action: [states:DescribeExecution, states:StopExecution]
              Resource:
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-replay:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-replay/*

  LongSplitMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-long-split
      DefinitionUri: statemachines/long-split.asl.json
      DefinitionSubstitutions:
        SplitFunction: !Ref SplitFunction.Alias
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Ref SplitFunction.Alias

  # Staging

  StageFunction:
    Type: AWS::Serverless::Function
    Condition: HasStaging
    Metadata: {SkipBuild: true}
    Properties:
      CodeUri: functions/stage/target/function.jar
      Handler: dev.sluice.stage.StageHandler
      AutoPublishAliasAllProperties: true
      LoggingConfig: {LogGroup: !Ref StageLogs}
      Events:
        KeepActive:
          Type: Schedule
          Properties: {Schedule: rate(1 day), Input: '{"Records": []}'}
      VpcConfig: !If
        - HasStagingVpc
        - {SubnetIds: !Ref StagingSubnets, SecurityGroupIds: !Ref StagingSecurityGroups}
        - !Ref AWS::NoValue
      Environment:
        Variables:
          SLUICE_MASK_SECRET_ID: !Ref MaskSecretName
          SLUICE_METADATA_URL: !Ref StagingMetadataUrl
          SLUICE_METADATA_SECRET: !Ref StagingMetadataSecret
          SLUICE_CONNECTIONS_QUERY: !Ref StagingConnectionsQuery
          SLUICE_EXTRACTIONS_QUERY: !Ref StagingExtractionsQuery
          SLUICE_MAPPINGS_QUERY: !Ref StagingMappingsQuery
          SLUICE_STAGE_PARALLEL: !Ref StagingParallel
      Policies:
        - !Ref ReadInbox
        - !If [HasMaskSecret, !Ref ReadMaskSecret, !Ref AWS::NoValue]
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        # A load finishes any commit that it finds half done.
        - !Ref CommitToIceberg
        - Statement:
            - Effect: Allow
              Action: secretsmanager:GetSecretValue
              Resource: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${StagingSecretPrefix}*
            - Effect: Allow
              Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
              Resource: !GetAtt LoadQueue.Arn
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Lake.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub ${Lake.Arn}/*
            - Effect: Allow
              Action: [s3:PutObject, s3:DeleteObject, s3:AbortMultipartUpload]
              Resource:
                - !Sub ${Lake.Arn}/tables/*
                - !Sub ${Lake.Arn}/errors/*
                - !Sub ${Lake.Arn}/receipts/*
                - !Sub ${Lake.Arn}/failures/*
                - !Sub ${Lake.Arn}/commits/*

  StageLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasStaging
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  StageMachine:
    Type: AWS::Serverless::StateMachine
    Condition: HasStaging
    Properties:
      DefinitionUri: statemachines/stage.asl.json
      DefinitionSubstitutions:
        StageFunction: !Ref StageFunction.Alias
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Ref StageFunction.Alias

  StageSchedule:
    Type: AWS::Events::Rule
    Condition: HasStagingSchedule
    Properties:
      ScheduleExpression: !Ref StagingSchedule
      Targets:
        - {Id: machine, Arn: !Ref StageMachine, RoleArn: !GetAtt StageScheduleRole.Arn, Input: "{}"}

  StageScheduleRole:
    Type: AWS::IAM::Role
    Condition: HasStagingSchedule
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: events.amazonaws.com}, Action: sts:AssumeRole}
      Policies:
        - PolicyName: start
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - {Effect: Allow, Action: states:StartExecution, Resource: !Ref StageMachine}

  StagingAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasStaging
    Properties:
      AlarmDescription: The staging metadata is wrong, or an extraction failed. See the execution in Step Functions.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref StageMachine}]
      Statistic: Sum
      Period: 300

  # Status: a scheduled check for late feeds, which also refreshes the page.

  StatusFunction:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      CodeUri: functions/status/target/function.jar
      Handler: dev.sluice.status.StatusHandler
      AutoPublishAliasAllProperties: true
      # Nobody waits for this function, so it needs no snapshot.
      SnapStart: {ApplyOn: None}
      LoggingConfig: {LogGroup: !Ref StatusLogs}
      Events:
        Check:
          Type: Schedule
          Properties: {Schedule: !Ref StatusSchedule}
      Environment:
        Variables:
          SLUICE_EVENT_BUS: default
      Policies:
        # To tell whether a failed or held file is still there.
        - !Ref ReadInbox
        - !If [HasKmsKey, !Ref UseKmsKey, !Ref AWS::NoValue]
        - !Ref AnnounceCompletion
        - Statement:
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Lake.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:GetObjectVersion]
              Resource: !Sub ${Lake.Arn}/*
            - Effect: Allow
              Action: s3:PutObject
              Resource: [!Sub "${Lake.Arn}/status/*", !Sub "${Lake.Arn}/commits/_status/*"]

  StatusLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  # Loading: the lake's notifications of changed receipts gather in a queue, so that one load takes in many files.

  LoadQueue:
    Type: AWS::SQS::Queue
    Condition: HasStaging
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt LoadDeadLetters.Arn, maxReceiveCount: 6}

  LoadDeadLetters:
    Type: AWS::SQS::Queue
    Condition: HasStaging
    Properties: {SqsManagedSseEnabled: true, MessageRetentionPeriod: 1209600}

  LoadQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Condition: HasStaging
    Properties:
      Queues: [!Ref LoadQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt LoadQueue.Arn
            # Naming the bucket would make a cycle, since it waits for this policy.
            Condition: {StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}}

  LoadPolling:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasStaging
    Properties:
      EventSourceArn: !GetAtt LoadQueue.Arn
      FunctionName: !Ref StageFunction.Alias
      BatchSize: 1000
      MaximumBatchingWindowInSeconds: 30
      ScalingConfig: {MaximumConcurrency: 2}
      FunctionResponseTypes: [ReportBatchItemFailures]

  LoadAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasStaging
    Properties:
      AlarmDescription: A feed could not be loaded into its database, and ran out of retries. The stage function's log says why.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt LoadDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300

  # Watching

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref Alarms, Protocol: email, Endpoint: !Ref AlarmEmail}

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A file or a load failed for good. The reason is under failures/ in the lake, or in the log.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: Sluice
      MetricName: Failures
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300

  RejectsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Rows were rejected. They are under errors/ in the lake.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: Sluice
      MetricName: RowsRejected
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300

  DriftAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A file's columns or elements differ from its feed's. Its receipt lists them.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: Sluice
      MetricName: Drift
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300

  SkippedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload was deleted before it could be read. The log names it.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Namespace: Sluice
      MetricName: Skipped
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300

  LateAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A feed is late. The page status/index.html in the lake names it, as does sluice status.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      # Between two checks, the alarm keeps its state.
      TreatMissingData: ignore
      Namespace: Sluice
      MetricName: LateFeeds
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 300

  StatusAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The check for late feeds failed, so a late feed may go unnoticed. Its log says why.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: ignore
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref StatusFunction}]
      Statistic: Sum
      Period: 300

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Uploads or Iceberg commits ran out of retries. Fix the cause, then redrive the dead-letter queue.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: extract
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !GetAtt ExtractDeadLetters.QueueName}]}
            Stat: Maximum
            Period: 300
        - Id: split
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !GetAtt SplitDeadLetters.QueueName}]}
            Stat: Maximum
            Period: 300
        - Id: commit
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateNumberOfMessagesVisible, Dimensions: [{Name: QueueName, Value: !GetAtt CommitDeadLetters.QueueName}]}
            Stat: Maximum
            Period: 300

  BacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An upload has waited for a day. Its queue drops it after four.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 86400
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Metrics:
        - {Id: total, Expression: MAX(METRICS())}
        - Id: extract
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt ExtractQueue.QueueName}]}
            Stat: Maximum
            Period: 300
        - Id: split
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt SplitQueue.QueueName}]}
            Stat: Maximum
            Period: 300
        - Id: commit
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/SQS, MetricName: ApproximateAgeOfOldestMessage, Dimensions: [{Name: QueueName, Value: !GetAtt CommitQueue.QueueName}]}
            Stat: Maximum
            Period: 300

  WorkflowsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A large file or a long split did not finish. See the failed execution in Step Functions.
      AlarmActions: [!Ref Alarms]
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: largeFile
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/States, MetricName: ExecutionsFailed, Dimensions: [{Name: StateMachineArn, Value: !Ref LargeFileMachine}]}
            Stat: Sum
            Period: 300
        - Id: replay
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/States, MetricName: ExecutionsFailed, Dimensions: [{Name: StateMachineArn, Value: !Ref ReplayMachine}]}
            Stat: Sum
            Period: 300
        - Id: longSplit
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/States, MetricName: ExecutionsFailed, Dimensions: [{Name: StateMachineArn, Value: !Ref LongSplitMachine}]}
            Stat: Sum
            Period: 300

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 8, "properties": {"title": "Files", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Sluice", "Files", "Stack", "${AWS::StackName}"],
            ["Sluice", "Failures", "Stack", "${AWS::StackName}"],
            ["Sluice", "Drift", "Stack", "${AWS::StackName}"],
            ["Sluice", "Skipped", "Stack", "${AWS::StackName}"],
            ["Sluice", "Retries", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Rows", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Sluice", "RowsWritten", "Stack", "${AWS::StackName}"],
            ["Sluice", "RowsRejected", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Bytes read", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Sluice", "BytesRead", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Time per file", "region": "${AWS::Region}", "stat": "p95", "metrics": [
            ["Sluice", "FileMillis", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Oldest waiting upload, in seconds", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${ExtractQueue.QueueName}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${SplitQueue.QueueName}"],
            ["AWS/SQS", "ApproximateAgeOfOldestMessage", "QueueName", "${CommitQueue.QueueName}"]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${ExtractDeadLetters.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${SplitDeadLetters.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${CommitDeadLetters.QueueName}"]]}}
        ]}

Outputs:
  Inbox:
    Description: Upload files to this bucket.
    Value: !If [NewInbox, !Ref Inbox, !Ref ExistingInbox]
  Lake:
    Description: Upload feeds under feeds/ in this bucket; results appear beside them.
    Value: !Ref Lake
  Database:
    Description: Query this database in Athena.
    Value: !Ref Database
  WorkGroup:
    Description: Query in this Athena workgroup, which has a place for results.
    Value: !Ref WorkGroup
  ExtractFunction:
    Description: Call this alias directly.
    Value: !Ref ExtractFunction.Alias
  ExtractMachine:
    Description: A workflow that extracts, branches on rejects and catches failures.
    Value: !Ref ExtractMachine
  ReplayMachine:
    Description: Start this with {"feed":"NAME"} to replay a feed. The command does so by itself for a feed with many sources.
    Value: !Ref ReplayMachine
  Alarms:
    Description: Subscribe to this topic to hear of failures, rejects, drift, late feeds and dead letters.
    Value: !Ref Alarms
  StatusPage:
    Description: The status page. It is private, so download it or open it from the S3 console.
    Value: !Sub s3://${Lake}/status/index.html
  StageMachine:
    Condition: HasStaging
    Description: Start this to run the extractions that the staging metadata lists.
    Value: !Ref StageMachine
