-- Saltmarket Tool Library: members, stock, loans and repairs.
-- PostgreSQL 14 or later. All money is in pounds.

CREATE TYPE item_state AS ENUM ('on_shelf', 'on_loan', 'in_repair', 'missing', 'retired');

CREATE TABLE plan (
    code        char(3) PRIMARY KEY,
    title       varchar(40) NOT NULL,
    yearly_fee  numeric(5,2) NOT NULL CHECK (yearly_fee >= 0),
    max_items   smallint NOT NULL DEFAULT 4
);

CREATE TABLE member (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    card_number  char(6) NOT NULL UNIQUE,  -- printed with its leading zeros
    full_name    varchar(120) NOT NULL,
    email        varchar(254),
    phone        varchar(20),
    postcode     varchar(8) NOT NULL,
    plan_code    char(3) NOT NULL DEFAULT 'STD' REFERENCES plan (code) ON UPDATE CASCADE,
    joined_on    date NOT NULL DEFAULT current_date,
    paid_until   date,
    id_checked   boolean NOT NULL DEFAULT false,
    CONSTRAINT member_reachable CHECK (email IS NOT NULL OR phone IS NOT NULL)
);

CREATE UNIQUE INDEX member_email_once ON member (lower(email)) WHERE email IS NOT NULL;

CREATE TABLE category (
    id               smallint PRIMARY KEY,
    parent_id        smallint REFERENCES category (id),
    name             varchar(60) NOT NULL,
    loan_days        smallint NOT NULL DEFAULT 7,
    late_fee_daily   numeric(4,2) NOT NULL DEFAULT 0.50,
    needs_induction  boolean NOT NULL DEFAULT false,
    UNIQUE (parent_id, name)
);
