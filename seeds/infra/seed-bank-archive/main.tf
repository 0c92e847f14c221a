# X-ray archive and freezer alarms for the Orrin Valley Seed Bank.
# Apply from the pipeline only. The vault's door controller is NOT managed here.

terraform {
  required_version = ">= 1.6, < 2.0"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.62"
    }
  }

  backend "s3" {
    bucket         = "orrin-seedbank-state"
    key            = "archive/terraform.tfstate"
    region         = "eu-west-2"
    dynamodb_table = "state-locks"
  }
}

provider "aws" {
  region = "eu-west-2"

  default_tags {
    tags = local.tags
  }
}

# The funder asks for a second copy at least 500 km away.
provider "aws" {
  alias  = "stockholm"
  region = "eu-north-1"
}

variable "environment" {
  type    = string
  default = "live"

  validation {
    condition     = contains(["live", "trial"], var.environment)
    error_message = "Use live or trial."
  }
}

variable "on_call" {
  description = "Who is told when a freezer warms up"
  type        = set(string)
  default     = ["curator@example.org", "estates@example.org"]
}

variable "replication_role_arn" {
  description = "Made by the university's central IT, who keep IAM to themselves"
  type        = string
}

locals {
  prefix = "orrin-${var.environment}"
  tags = {
    Project    = "seed-archive"
    CostCentre = "04471"
  }
}

locals {
  freezers = {
    vault-a = { limit_c = -17.5, minutes = 30 }
    vault-b = { limit_c = -17.5, minutes = 45 } # defrosts at 03:00 for 35 minutes
    orchids = { limit_c = -72, minutes = 10 }
  }
}

resource "aws_s3_bucket" "xrays" {
  bucket              = "${local.prefix}-xrays"
  object_lock_enabled = true

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_s3_bucket_versioning" "xrays" {
  bucket = aws_s3_bucket.xrays.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "xrays" {
  bucket = aws_s3_bucket.xrays.id

  # Plates are looked at during the first germination test, then hardly ever.
  rule {
    id     = "plates-to-cold"
    status = "Enabled"

    filter {
      prefix = "plates/"
    }
    transition {
      days          = 120
      storage_class = "GLACIER_IR"
    }
    transition {
      days          = 730
      storage_class = "DEEP_ARCHIVE"
    }
  }

  rule {
    id     = "drop-previews"
    status = "Enabled"

    filter {
      prefix = "previews/"
    }
    expiration {
      days = 45
    }
  }
}

module "second_copy" {
  source    = "./modules/locked-bucket"
  providers = { aws = aws.stockholm }

  name            = "${local.prefix}-xrays-copy"
  retention_years = var.environment == "live" ? 25 : 1
}

resource "aws_s3_bucket_replication_configuration" "xrays" {
  depends_on = [aws_s3_bucket_versioning.xrays]
  bucket     = aws_s3_bucket.xrays.id
  role       = var.replication_role_arn

  rule {
    id     = "plates-north"
    status = "Enabled"

    destination {
      bucket        = module.second_copy.arn
      storage_class = "DEEP_ARCHIVE"
    }
  }
}

resource "aws_s3_bucket_policy" "xrays" {
  bucket = aws_s3_bucket.xrays.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Sid       = "RefusePlainHttp"
      Effect    = "Deny"
      Principal = "*"
      Action    = "s3:*"
      Resource  = [aws_s3_bucket.xrays.arn, "${aws_s3_bucket.xrays.arn}/*"]
      Condition = { Bool = { "aws:SecureTransport" = "false" } }
    }]
  })
}

resource "aws_sns_topic" "freezers" {
  name         = "${local.prefix}-freezers"
  display_name = "Seed bank"
}

resource "aws_sns_topic_subscription" "on_call" {
  for_each  = var.on_call
  topic_arn = aws_sns_topic.freezers.arn
  protocol  = "email"
  endpoint  = each.value
}

resource "aws_cloudwatch_metric_alarm" "warm" {
  for_each = local.freezers

  alarm_name          = "${local.prefix}-${each.key}-warm"
  namespace           = "SeedBank/Cold"
  metric_name         = "AirTemperature"
  dimensions          = { Freezer = each.key }
  statistic           = "Minimum"
  period              = 300
  evaluation_periods  = ceil(each.value.minutes / 5)
  comparison_operator = "GreaterThanThreshold"
  threshold           = each.value.limit_c
  alarm_actions       = [aws_sns_topic.freezers.arn]

  # A silent logger usually means that the power is off.
  treat_missing_data = "breaching"

  alarm_description = <<-EOT
    ${upper(each.key)} has been above ${each.value.limit_c} C for ${each.value.minutes} minutes.
    Keep the door shut. Check the compressor panel, then ring estates.
  EOT
}

# The drying room is held at 15% relative humidity. It overshoots whenever a
# wet collection comes in, so only a long excursion matters.
resource "aws_cloudwatch_metric_alarm" "damp" {
  count = var.environment == "live" ? 1 : 0

  alarm_name          = "${local.prefix}-drying-room-damp"
  namespace           = "SeedBank/Dry"
  metric_name         = "RelativeHumidity"
  extended_statistic  = "p90"
  period              = 3600
  evaluation_periods  = 8
  datapoints_to_alarm = 6
  comparison_operator = "GreaterThanOrEqualToThreshold"
  threshold           = 19.5
  ok_actions          = [aws_sns_topic.freezers.arn]
  alarm_actions       = [aws_sns_topic.freezers.arn]
}

resource "aws_dynamodb_table" "plates" {
  name         = "${local.prefix}-plate-index"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "accession"
  range_key    = "taken_at"

  attribute {
    name = "accession"
    type = "S" # they look like 0019874, and the zeros are on the jars
  }
  attribute {
    name = "taken_at"
    type = "N"
  }

  point_in_time_recovery {
    enabled = true
  }

  tags = merge(local.tags, { Holds = "counts of filled, empty and infested seed" })
}

resource "aws_budgets_budget" "grant" {
  name              = "${local.prefix}-grant"
  budget_type       = "COST"
  limit_amount      = "2340"
  limit_unit        = "USD"
  time_unit         = "ANNUALLY"
  time_period_start = "2024-08-01_00:00"

  dynamic "notification" {
    for_each = { ACTUAL = 70, FORECASTED = 105 }

    content {
      notification_type          = notification.key
      threshold                  = notification.value
      threshold_type             = "PERCENTAGE"
      comparison_operator        = "GREATER_THAN"
      subscriber_email_addresses = ["grants@example.org"]
    }
  }
}

moved {
  from = aws_s3_bucket.images
  to   = aws_s3_bucket.xrays
}

output "alarm_names" {
  description = "Printed on the card beside each freezer"
  value       = { for name, alarm in aws_cloudwatch_metric_alarm.warm : name => alarm.alarm_name }
}
