--
-- PostgreSQL database dump
--

\restrict mgYPluKL24R6O8z1jRs099tuC9s0ri53ahnJrJu9qMhbRCPy8g05rfMrdy17eUT

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: dbos; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA dbos;


--
-- Name: enqueue_workflow(text, text, json[], json, text, text, text, text, bigint, bigint, text, integer, text, text, text, bigint, text, text, text); Type: FUNCTION; Schema: dbos; Owner: -
--

CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN

    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;

    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;

    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;

    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;

    RETURN v_workflow_id;

EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;


--
-- Name: send_message(text, json, text, text); Type: FUNCTION; Schema: dbos; Owner: -
--

CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: application_versions; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);


--
-- Name: dbos_migrations; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);


--
-- Name: durable_object_state; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


--
-- Name: event_dispatch_kv; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);


--
-- Name: external_objects; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);


--
-- Name: notifications; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);


--
-- Name: operation_outputs; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


--
-- Name: queues; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);


--
-- Name: streams; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);


--
-- Name: workflow_events; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


--
-- Name: workflow_events_history; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);


--
-- Name: workflow_input; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);


--
-- Name: workflow_output; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);


--
-- Name: workflow_schedules; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);


--
-- Name: workflow_status; Type: TABLE; Schema: dbos; Owner: -
--

CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);


--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: attempt_failures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attempt_failures (
    repository integer NOT NULL,
    tree character varying(64) NOT NULL,
    base character varying(64) NOT NULL,
    task character varying(200),
    created_at character varying(32) NOT NULL,
    tried boolean NOT NULL,
    patch bytea
);


--
-- Name: attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attempts (
    number integer NOT NULL,
    repository integer NOT NULL,
    created_at character varying(32) NOT NULL,
    task character varying(200),
    verdict character varying(16) NOT NULL,
    body text NOT NULL,
    id character varying(64),
    origin character varying(16),
    tree character varying(64),
    host_class character varying(100),
    runs text
);


--
-- Name: attempts_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.attempts_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: attempts_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.attempts_number_seq OWNED BY public.attempts.number;


--
-- Name: default_branches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.default_branches (
    repository integer NOT NULL,
    troubled boolean NOT NULL,
    body text NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    id character varying(32) NOT NULL,
    guid character varying(64) NOT NULL,
    event character varying(64) NOT NULL,
    received_at double precision NOT NULL,
    body bytea
);


--
-- Name: github_links; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.github_links (
    repository integer NOT NULL,
    github_id bigint NOT NULL,
    installation bigint NOT NULL,
    owner bigint NOT NULL,
    full_name character varying(200) NOT NULL,
    state character varying(16) NOT NULL,
    since double precision NOT NULL,
    week character varying(8) NOT NULL,
    followed character varying(64),
    configured character varying(64),
    rules_key character varying(64),
    problem text,
    harvested character varying(64),
    measured_key character varying(64),
    reconciled_at double precision,
    owed_job character varying(32),
    reported character varying(64)
);


--
-- Name: harvests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.harvests (
    repository bigint NOT NULL,
    key character varying(64) NOT NULL,
    made_at character varying(40) NOT NULL,
    body text NOT NULL
);


--
-- Name: invocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.invocations (
    measurement integer NOT NULL,
    role character varying NOT NULL,
    subject character varying NOT NULL,
    check_name character varying NOT NULL,
    repeat integer NOT NULL,
    ordinal integer NOT NULL,
    seconds double precision NOT NULL,
    record bytea NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    number integer NOT NULL,
    id character varying(32),
    kind character varying(16) NOT NULL,
    repository integer,
    key character varying(64),
    state character varying(16) NOT NULL,
    tries integer NOT NULL,
    due_at double precision,
    requested_at character varying(32),
    finished_at character varying(32),
    cause text,
    cure text,
    pull integer,
    subject character varying(200),
    after_job character varying(32),
    seeds bigint,
    seed bigint,
    commit character varying(64),
    measurement character varying(64),
    saving character varying(64),
    week character varying(8),
    spent_seconds double precision,
    worker character varying(32),
    content character varying(64),
    status integer,
    base character varying(64),
    task character varying(200),
    deferred_too boolean,
    patch bytea,
    started_at character varying(32),
    stage text
);


--
-- Name: jobs_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.jobs_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: jobs_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.jobs_number_seq OWNED BY public.jobs.number;


--
-- Name: measurements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.measurements (
    number integer NOT NULL,
    repository integer NOT NULL,
    id character varying NOT NULL,
    created_at character varying NOT NULL,
    commit_id character varying NOT NULL,
    record bytea NOT NULL
);


--
-- Name: measurements_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.measurements_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: measurements_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.measurements_number_seq OWNED BY public.measurements.number;


--
-- Name: pins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pins (
    repository integer NOT NULL,
    commit character varying(64) NOT NULL,
    tip character varying(64) NOT NULL,
    pack bytea NOT NULL
);


--
-- Name: plans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.plans (
    number integer NOT NULL,
    repository integer NOT NULL,
    id character varying(64) NOT NULL,
    measurement character varying(64),
    adopted_at character varying(32) NOT NULL,
    body text NOT NULL
);


--
-- Name: plans_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.plans_number_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: plans_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.plans_number_seq OWNED BY public.plans.number;


--
-- Name: pulls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pulls (
    repository integer NOT NULL,
    number integer NOT NULL,
    rejected boolean NOT NULL,
    active_at double precision NOT NULL,
    body text NOT NULL,
    awaiting integer DEFAULT 0 NOT NULL
);


--
-- Name: repositories; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.repositories (
    id integer NOT NULL,
    name character varying(200) NOT NULL,
    git_url text NOT NULL
);


--
-- Name: repositories_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.repositories_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: repositories_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.repositories_id_seq OWNED BY public.repositories.id;


--
-- Name: seed_decisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seed_decisions (
    repository bigint NOT NULL,
    id character varying(64) NOT NULL,
    seed character varying(64) NOT NULL,
    body text NOT NULL
);


--
-- Name: seed_packs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seed_packs (
    repository bigint NOT NULL,
    base character varying(64) NOT NULL,
    pack bytea NOT NULL
);


--
-- Name: seeds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seeds (
    repository bigint NOT NULL,
    id character varying(64) NOT NULL,
    standing character varying(16) NOT NULL,
    detail text NOT NULL,
    "position" bigint NOT NULL,
    body text NOT NULL
);


--
-- Name: session_grants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.session_grants (
    session character varying(64) NOT NULL,
    repository integer NOT NULL,
    may_label boolean NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    id character varying(64) NOT NULL,
    kind character varying(16) NOT NULL,
    name character varying(200) NOT NULL,
    sealed text NOT NULL,
    checked_at double precision NOT NULL,
    expires_at double precision NOT NULL
);


--
-- Name: summaries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.summaries (
    repository integer NOT NULL,
    plan integer NOT NULL,
    version character varying(64) NOT NULL,
    glance text NOT NULL,
    document bytea NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id integer NOT NULL,
    repository integer NOT NULL,
    sha256 character varying(64) NOT NULL,
    created_at character varying(32) NOT NULL,
    label character varying(200),
    used_at character varying(32),
    revoked_at character varying(32)
);


--
-- Name: tokens_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.tokens_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: tokens_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.tokens_id_seq OWNED BY public.tokens.id;


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id character varying(32) NOT NULL,
    machine text NOT NULL,
    host_class text NOT NULL,
    measures boolean NOT NULL,
    has_app boolean NOT NULL,
    seen_at double precision NOT NULL
);


--
-- Name: attempts number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts ALTER COLUMN number SET DEFAULT nextval('public.attempts_number_seq'::regclass);


--
-- Name: jobs number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs ALTER COLUMN number SET DEFAULT nextval('public.jobs_number_seq'::regclass);


--
-- Name: measurements number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.measurements ALTER COLUMN number SET DEFAULT nextval('public.measurements_number_seq'::regclass);


--
-- Name: plans number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans ALTER COLUMN number SET DEFAULT nextval('public.plans_number_seq'::regclass);


--
-- Name: repositories id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.repositories ALTER COLUMN id SET DEFAULT nextval('public.repositories_id_seq'::regclass);


--
-- Name: tokens id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);


--
-- Data for Name: application_versions; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.application_versions (version_id, version_name, version_timestamp, created_at, application_name) FROM stdin;
b3525285-ac9e-498b-99f4-33a0f940a07a	1	1798702597080	1798702597080	ladder
\.


--
-- Data for Name: dbos_migrations; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.dbos_migrations (version) FROM stdin;
142
\.


--
-- Data for Name: durable_object_state; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.durable_object_state (application_name, object_name, object_id, key, value, serialization, updated_at) FROM stdin;
\.


--
-- Data for Name: event_dispatch_kv; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.event_dispatch_kv (service_name, workflow_fn_name, key, value, update_seq, update_time) FROM stdin;
\.


--
-- Data for Name: external_objects; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.external_objects (object_key, store_id, workflow_uuid, created_at) FROM stdin;
\.


--
-- Data for Name: notifications; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.notifications (message_uuid, destination_uuid, topic, message, created_at_epoch_ms, serialization, consumed, consumed_by_function_id) FROM stdin;
\.


--
-- Data for Name: operation_outputs; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.operation_outputs (workflow_uuid, function_id, function_name, output, error, child_workflow_id, started_at_epoch_ms, completed_at_epoch_ms, serialization, application_name, retention_timestamp) FROM stdin;
\.


--
-- Data for Name: queues; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.queues (queue_id, name, concurrency, worker_concurrency, rate_limit_max, rate_limit_period_sec, priority_enabled, partition_queue, polling_interval_sec, created_at, updated_at, application_name, partition_concurrency, partition_worker_concurrency, partition_rate_limit_max, partition_rate_limit_period_sec) FROM stdin;
88b71580-becb-4b8a-b48f-86931d40cf1d	deliveries	\N	4	\N	\N	t	f	1	1798702597119	1798702597118	ladder	\N	\N	\N	\N
47479693-78c4-420a-aff2-2327a390d93b	environments-by-repository	\N	2	\N	\N	t	t	1	1798702597132	1798702597131	ladder	1	\N	\N	\N
0ed02377-d09d-47bd-9d05-40ba0657b34f	checks-by-repository	\N	2	\N	\N	t	t	1	1798702597139	1798702597138	ladder	\N	2	\N	\N
57d72d7a-e84b-4b0a-b695-9ed46ca8e998	upkeep-by-repository	\N	2	\N	\N	t	t	1	1798702597146	1798702597145	ladder	\N	2	\N	\N
5c2c92ce-5b9c-4905-90e0-fdd4bfe86dbe	measurements-by-repository	\N	4	\N	\N	t	t	1	1798702597152	1798702597151	ladder	1	\N	\N	\N
4c39cde9-b3d7-4b4f-80fa-73e1459ee1b9	batches-sample	\N	1	\N	\N	t	t	0.5	1798702597158	1798702597157	ladder	\N	1	\N	\N
\.


--
-- Data for Name: streams; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.streams (workflow_uuid, key, value, "offset", function_id, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_events; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_events (workflow_uuid, key, value, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_events_history; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_events_history (workflow_uuid, function_id, key, value, serialization) FROM stdin;
\.


--
-- Data for Name: workflow_input; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_input (workflow_uuid, inputs, retention_timestamp) FROM stdin;
\.


--
-- Data for Name: workflow_output; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_output (workflow_uuid, output, error, retention_timestamp) FROM stdin;
\.


--
-- Data for Name: workflow_schedules; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_schedules (schedule_id, schedule_name, workflow_name, workflow_class_name, schedule, status, context, last_fired_at, automatic_backfill, cron_timezone, queue_name, application_name, object_name, object_id, queue_partition_key) FROM stdin;
\.


--
-- Data for Name: workflow_status; Type: TABLE DATA; Schema: dbos; Owner: -
--

COPY dbos.workflow_status (workflow_uuid, status, name, authenticated_user, assumed_role, authenticated_roles, request, output, error, executor_id, created_at, updated_at, application_version, application_id, class_name, config_name, recovery_attempts, queue_name, workflow_timeout_ms, workflow_deadline_epoch_ms, inputs, started_at_epoch_ms, deduplication_id, priority, queue_partition_key, forked_from, owner_xid, parent_workflow_id, serialization, delay_until_epoch_ms, was_forked_from, rate_limited, completed_at, attributes, schedule_name, debounce_deadline_epoch_ms, is_debounced, application_name, creator_xid, suspend_key, archive_pending, result_waiter_ids, object_name, object_id) FROM stdin;
\.


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0008
\.


--
-- Data for Name: attempt_failures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attempt_failures (repository, tree, base, task, created_at, tried, patch) FROM stdin;
1	566888dc39269918398c74c00311325ebc2e1651	d7139d218538e7ff98a4f761c2747a7622a0e98e	empty-basket	2026-12-31T07:36:11.420+00:00	t	\N
\.


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attempts (number, repository, created_at, task, verdict, body, id, origin, tree, host_class, runs) FROM stdin;
1	1	2026-12-31T07:36:02.640+00:00	pull request 4	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":122,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":73,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"pass","duration_ms":1147,"timeout_s":20.0,"command":"sleep 1","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"4d3fd188c3e8098c3888fe5372d7965ee394b639","task":"pull request 4","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":1604}	4840cbdad17a4ebcb84d73545d9bdf8c	pull	4d3fd188c3e8098c3888fe5372d7965ee394b639	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.122, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.073, "ending": "pass"}, {"check": "smoke", "fingerprint": "fc4feaec1da26cd9", "seconds": 1.147, "ending": "pass"}]
2	1	2026-12-31T07:36:02.756+00:00	pull request 1	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":162,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":59,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"pass","duration_ms":1127,"timeout_s":20.0,"command":"sleep 1","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"3562e81f6f96745091fbae95907dbb808bf81cce","task":"pull request 1","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":1661}	8fa1722ecbc74e5faab5d36ceb23f23e	pull	3562e81f6f96745091fbae95907dbb808bf81cce	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.162, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.059, "ending": "pass"}, {"check": "smoke", "fingerprint": "fc4feaec1da26cd9", "seconds": 1.127, "ending": "pass"}]
3	1	2026-12-31T07:36:03.834+00:00	pull request 3	fail	{"schema_version":1,"verdict":"fail","checks":[{"name":"unit","verdict":"fail","duration_ms":177,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":0,"failed":1,"skipped":0},"old_findings":0,"flaky":[],"diagnostics":[{"path":"test_shop.py","line":8,"column":null,"rule":null,"message":"AssertionError: False is not true","test":"test_shop.py::Shop::test_empty"}],"diagnostics_total":1},{"name":"lint","verdict":"skipped","reason":"earlier_failure"},{"name":"smoke","verdict":"skipped","reason":"earlier_failure"}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"26fffe2b2ba24757076fc1227767ff092ef49921","task":"pull request 3","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":417}	5175a966bc1a4cfd8cf185176abbd718	pull	26fffe2b2ba24757076fc1227767ff092ef49921	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.177, "ending": "fail"}]
4	1	2026-12-31T07:36:04.422+00:00	pull request 5	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":135,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":34,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"pass","duration_ms":1118,"timeout_s":20.0,"command":"sleep 1","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"6d4ea902aeca155347c81e91dd878bc7fbf957ce","task":"pull request 5","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":1595}	06e0611f3e464183b47a484a1f081f45	pull	6d4ea902aeca155347c81e91dd878bc7fbf957ce	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.135, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.034, "ending": "pass"}, {"check": "smoke", "fingerprint": "fc4feaec1da26cd9", "seconds": 1.118, "ending": "pass"}]
5	1	2026-12-31T07:36:05.365+00:00	pull request 2	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":87,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":35,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"pass","duration_ms":1102,"timeout_s":20.0,"command":"sleep 1","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"09ffa875c7cdfe537321876a72300c963cea9204","task":"pull request 2","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":1378}	a1539804a4a047e5a46073ba61d1c57f	pull	09ffa875c7cdfe537321876a72300c963cea9204	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.087, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.035, "ending": "pass"}, {"check": "smoke", "fingerprint": "fc4feaec1da26cd9", "seconds": 1.102, "ending": "pass"}]
6	1	2026-12-31T07:36:08.196+00:00	pull request 1	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":137,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":51,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"pass","duration_ms":1094,"timeout_s":20.0,"command":"sleep 1","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]}],"notices":[],"base":"cfc1c08f73737a61bd7186792bc91317b42e388a","tree":"bc0d897d516aef4eb22af27c3e9cc48e74d15e3a","task":"pull request 1","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":1529}	0bf84852b83b4d94b03b8e481ac8fb70	pull	bc0d897d516aef4eb22af27c3e9cc48e74d15e3a	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.137, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.051, "ending": "pass"}, {"check": "smoke", "fingerprint": "fc4feaec1da26cd9", "seconds": 1.094, "ending": "pass"}]
7	1	2026-12-31T07:36:11.420+00:00	empty-basket	fail	{"schema_version":1,"verdict":"fail","checks":[{"name":"unit","verdict":"fail","duration_ms":190,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":0,"failed":1,"skipped":0},"old_findings":0,"flaky":[],"diagnostics":[{"path":"test_shop.py","line":8,"column":null,"rule":null,"message":"AssertionError: False is not true","test":"test_shop.py::Shop::test_empty"}],"diagnostics_total":1},{"name":"lint","verdict":"skipped","reason":"earlier_failure"},{"name":"smoke","verdict":"skipped","reason":"deferred"}],"notices":[],"base":"d7139d218538e7ff98a4f761c2747a7622a0e98e","tree":"566888dc39269918398c74c00311325ebc2e1651","task":"empty-basket","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":437}	api-a22cbbc907dbb30fc60d8a46229d	api	566888dc39269918398c74c00311325ebc2e1651	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.19, "ending": "fail"}]
8	1	2026-12-31T07:36:11.741+00:00	empty-basket	harness_error	{"schema_version":1,"verdict":"harness_error","checks":[{"name":"unit","verdict":"pass","duration_ms":91,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"harness_error","duration_ms":31,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"reason":"crash","detail":"It exited with status 9, which is not in fail_exit_codes = [1].\\nIt exited with status 9 and printed nothing.","running_test":null,"log":""},{"name":"smoke","verdict":"skipped","reason":"deferred"}],"notices":[],"base":"d7139d218538e7ff98a4f761c2747a7622a0e98e","tree":"d5d6ebd9e50cd22499f427253da490dc6213942c","task":"empty-basket","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":262}	api-549ddaa0e9efa7b24225c7ed1dc5	api	d5d6ebd9e50cd22499f427253da490dc6213942c	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.091, "ending": "pass"}]
9	1	2026-12-31T07:36:12.063+00:00	empty-basket	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":86,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":39,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"skipped","reason":"deferred"}],"notices":[],"base":"d7139d218538e7ff98a4f761c2747a7622a0e98e","tree":"8887e5719dcb4b5e84f3f86838aa18eec8a34ee4","task":"empty-basket","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":270}	api-637733403eba1644b80eac901e61	api	8887e5719dcb4b5e84f3f86838aa18eec8a34ee4	sample	[{"check": "unit", "fingerprint": "59aadb7ec06155a7", "seconds": 0.086, "ending": "pass"}, {"check": "lint", "fingerprint": "7b5aae7af02e0093", "seconds": 0.039, "ending": "pass"}]
10	1	2026-12-31T07:36:12.070+00:00	empty-basket	pass	{"schema_version":1,"verdict":"pass","checks":[{"name":"unit","verdict":"pass","duration_ms":86,"timeout_s":20.0,"command":"python3 -m unittest","build":"Python 3.11.2","reused":false,"tests":{"passed":2,"failed":0,"skipped":0},"old_findings":0,"flaky":[]},{"name":"lint","verdict":"pass","duration_ms":39,"timeout_s":20.0,"command":"sh lint.sh","build":null,"reused":false,"tests":null,"old_findings":0,"flaky":[]},{"name":"smoke","verdict":"skipped","reason":"deferred"}],"notices":[],"base":"d7139d218538e7ff98a4f761c2747a7622a0e98e","tree":"8887e5719dcb4b5e84f3f86838aa18eec8a34ee4","task":"empty-basket","plan":{"id":"347465ea01e8","measurement":"20261231-073552-4f7b"},"duration_ms":270}	elsewhere	sent	8887e5719dcb4b5e84f3f86838aa18eec8a34ee4	laptop	[]
\.


--
-- Data for Name: default_branches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.default_branches (repository, troubled, body) FROM stdin;
1	f	{"commit": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "checks": [{"name": "lint", "command": ["sh", "lint.sh"], "parser": "text", "kind": "lint", "timeout": null, "always": true, "after": [], "paths": ["*.py"], "cwd": ".", "env": [], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [], "before": "", "package": null, "github_check": null, "background": false}, {"name": "unit", "command": ["python3", "-m", "unittest"], "parser": "unittest", "kind": "tests", "timeout": null, "always": false, "after": [], "paths": [], "cwd": ".", "env": [["TZ", "UTC"]], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [], "before": "", "package": null, "github_check": null, "background": false}, {"name": "smoke", "command": ["sleep", "1"], "parser": "text", "kind": "other", "timeout": null, "always": false, "after": [], "paths": [], "cwd": ".", "env": [], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [{"name": "db", "start": ["sleep", "600"], "ready": ["true"], "stop": [], "prepare": [], "env": [], "user": null, "timeout": 30.0}], "before": "", "package": null, "github_check": null, "background": false}], "committed_plan": null, "refusal": null, "outage": null}
2	f	{"commit": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "checks": [{"name": "lint", "command": ["sh", "lint.sh"], "parser": "text", "kind": "lint", "timeout": null, "always": true, "after": [], "paths": ["*.py"], "cwd": ".", "env": [], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [], "before": "", "package": null, "github_check": null, "background": false}, {"name": "unit", "command": ["python3", "-m", "unittest"], "parser": "unittest", "kind": "tests", "timeout": null, "always": false, "after": [], "paths": [], "cwd": ".", "env": [["TZ", "UTC"]], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [], "before": "", "package": null, "github_check": null, "background": false}, {"name": "smoke", "command": ["sleep", "1"], "parser": "text", "kind": "other", "timeout": null, "always": false, "after": [], "paths": [], "cwd": ".", "env": [], "fail_exit_codes": [1], "report": null, "build": null, "repeats": 1, "memory_mb": 4096, "scope": "whole", "services": [{"name": "db", "start": ["sleep", "600"], "ready": ["true"], "stop": [], "prepare": [], "env": [], "user": null, "timeout": 30.0}], "before": "", "package": null, "github_check": null, "background": false}], "committed_plan": null, "refusal": null, "outage": null}
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id, guid, event, received_at, body) FROM stdin;
300a6bc334d2aafb6789b66f764b34bc	5e7cdcc6-e47e-45a1-b95f-277e3203c618	installation	1798702549.7439291	\N
19164651d406bbc8e17a87d4072c871c	ad642cc4-ac47-4e9c-8068-80015d7282fc	pull_request	1798702560.5136516	\N
474757764a8f352d01f8039124993ec8	b70f7467-5a4b-45c9-afde-821ed2a53335	pull_request	1798702560.5205264	\N
569f9c9035a70dc0b5f004108445ec96	a3bb450c-0628-4229-9124-7eec9789265e	pull_request	1798702560.5251727	\N
826aecf1c072af265453a9bb89936716	dee2e35d-fa9e-4802-a20e-d8d45448860a	pull_request	1798702560.5323198	\N
564e96d849093beeddb4d0cc7b57e0de	4ffd6def-c50f-4863-9f58-07de1cf7af41	pull_request	1798702560.541528	\N
f465d13cd30189d5dea211b3387ee6db	7caa58fc-a5c6-4ca2-8953-91acda584874	pull_request	1798702565.8600981	\N
772f477539d625e4ccb80e9516667f56	afe4ce71-e71f-4550-80a8-7b519b3937b5	pull_request	1798702565.8669214	\N
948a9f9c7041d280561c121fd9ea1c83	4a5e77ac-2e5d-4fb5-9868-2dbaf79b185c	issue_comment	1798702565.8713365	\N
c7ec2bf75e0742fb3ef4a991d3b2c6d4	117b272a-3c9f-4d34-96d1-c5793facdba5	pull_request	1798702565.8752823	\N
3ee9624625832a4fbaa979f1ce03638f	89cfb820-9cf9-4406-9c12-79399400abf9	pull_request	1798702565.885515	\N
31187aa284a6d80ec05f49d9f00526bf	c25dc4ce-ba95-4260-aab4-0a256aadf144	pull_request_review	1798702565.8937807	\N
b7a35bca87accc6a836a3d1c0e7cf934	1bdb4c65-1899-48f8-89b9-b17ed27ef72c	issue_comment	1798702566.2169356	\N
eba2da685cbfd52e9fb132171483f52a	797c1369-1c00-4ba6-98a1-4b590056ba45	issue_comment	1798702566.3284464	\N
a01508ab762452ca1e5c7294f5aa3284	e5fee743-9395-44db-9141-c713c2bb0351	issue_comment	1798702566.4471	\N
cfeeeec2fb10ca7f217eee6c66a26455	c6381741-90c3-4cb6-9f40-33082db3b722	issue_comment	1798702566.673256	\N
1b3b9b78a8707a3ab6db1ac61a574e43	4c3ddc33-f28f-4f76-a2ae-d318e87838dd	issue_comment	1798702566.7807689	\N
c00a2085b3ebb20763cd0c408d20cecd	029d98df-6557-4b6e-b4cd-ff4c11d77954	issue_comment	1798702568.8231235	\N
1441609c524fc663ca930e2ed91043f6	35c80e62-5ba0-45cc-9adb-2c879f400fa9	push	1798702568.834128	\N
5e246ebca2f7c1eb844e585fcdad0790	45f52fda-6755-4052-b060-24a6cc93e4fd	pull_request	1798702568.8399475	\N
0ea11531d560f1ca983f2fc09876c277	3db939d1-8ac3-43a8-81c0-28d9784ee1bd	issue_comment	1798702594.474683	\\x7b22616374696f6e223a202263726561746564222c20226973737565223a207b226e756d626572223a20332c202270756c6c5f72657175657374223a207b2275726c223a2022227d2c20226c6162656c73223a205b5d7d2c2022636f6d6d656e74223a207b226964223a20313034322c2022637265617465645f6174223a2022323032362d31322d33315430373a33363a33345a222c202275736572223a207b226c6f67696e223a20227265766965776572222c20226964223a20312c202274797065223a202255736572227d2c2022626f6479223a20222f6c61646465722072656a65637420696e636f6d706c657465227d2c20227265706f7369746f7279223a207b226964223a20313030302c202266756c6c5f6e616d65223a202261636d652f73686f70222c20226f776e6572223a207b226964223a203430362c20226c6f67696e223a202261636d65227d2c202264656661756c745f6272616e6368223a20226d61696e227d7d
\.


--
-- Data for Name: github_links; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.github_links (repository, github_id, installation, owner, full_name, state, since, week, followed, configured, rules_key, problem, harvested, measured_key, reconciled_at, owed_job, reported) FROM stdin;
1	1000	1001	406	acme/shop	active	1798702546	2026-W53	d7139d218538e7ff98a4f761c2747a7622a0e98e	d7139d218538e7ff98a4f761c2747a7622a0e98e	c50ee04df7c03a10	\N	d7139d218538e7ff98a4f761c2747a7622a0e98e	836398ced801b923	1798702551.3290646	\N	\N
\.


--
-- Data for Name: harvests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.harvests (repository, key, made_at, body) FROM stdin;
1	f6de407266d207df8168d84fd4968802	2026-12-31T07:35:51.663374+00:00	{"files": [{"change": {"old": "shop.py", "new": "shop.py"}, "helpers": []}], "loss": null}
1	9cf2a36710bf5d9d88bba513046b0464	2026-12-31T07:35:51.673495+00:00	{"touched": [{"path": "test_shop.py", "name": "Shop::test_fifty", "text": "def test_fifty(self):\\n    self.assertTrue(shop.ships_free(50))"}]}
1	ee68a56d63d4f6be35d1ceb68488445c	2026-12-31T07:35:51.738156+00:00	{"patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjI1YWIxZTcgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "stage": "plain", "loss": null}
1	2446f10a2854100466e3d85c56e1976b	2026-12-31T07:35:51.835056+00:00	clean
1	862eb0aff12772445d69b30cb329703e	2026-12-31T07:35:51.840450+00:00	clean
1	d1be15d3cde6835453fc1c8e78ca779b	2026-12-31T07:35:51.994647+00:00	clean
1	65d3ca67142990989bd8552b5d2cde3e	2026-12-31T07:35:52.010707+00:00	{"sites": [{"key": "de66f17f631c9af2", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 23, "end": 23, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "9c5bf21746cafb41", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 40, "end": 42, "replacement": "Pg=="}, "summary": "`return total >= 50` becomes `return total > 50`"}, {"key": "82e811300bb281a5", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 66, "end": 66, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "77ea8273b04774e2", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 80, "end": 82, "replacement": "Pg=="}, "summary": "`return kg >= 20` becomes `return kg > 20`"}, {"key": "61ccef584cb05a53", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 110, "end": 110, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "c3fc09ec0c555d85", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 133, "end": 135, "replacement": "IT0="}, "summary": "`return len(basket) == 0` becomes `return len(basket) != 0`"}], "skipped": []}
1	dd81bb42eb66fc3e7f666386431f9fb6	2026-12-31T07:35:52.067507+00:00	clean
1	54f43e9980f46664a5f5b0699ac9d2a7	2026-12-31T07:35:52.069373+00:00	clean
1	788a80087d9ce046f54786677f986a58	2026-12-31T07:35:52.072831+00:00	clean
1	b7060d380b1789bd493f6a4b889c5da0	2026-12-31T07:35:52.102260+00:00	clean
1	9884d904ee85054534f1e480405cc00c	2026-12-31T07:35:52.103928+00:00	clean
1	f84444d40a1b873f753f91c86b064d4e	2026-12-31T07:35:52.107334+00:00	clean
1	b215e2ecae462e16177cab2dc5ae65c2	2026-12-31T07:35:52.134412+00:00	{"master_seed": 0, "seeds": [{"id": "adf9df02f6a8", "source": "fix", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjI1YWIxZTcgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "adf9df02f6a8", "summary": "Undoes: Fix free shipping at exactly 50", "path": "shop.py", "line": 2, "operator": null, "origin": "cfc1c08f73737a61bd7186792bc91317b42e388a", "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": 0.75, "masked_tests": [{"path": "test_shop.py", "name": "Shop::test_fifty", "lines": [10, 11]}], "note": ""}, {"id": "c3fc09ec0c55", "source": "mutant", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjU5YWU3YTUgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSAhPSAwCg==", "cluster": "62e61cea3414", "summary": "is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`", "path": "shop.py", "line": 10, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "de66f17f631c", "source": "mutant", "label": "control", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjcwZDhhMTkgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw0ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKKyAgICAjIEtlZXAgdGhpcyBpbiBzdGVwIHdpdGggaXRzIGNhbGxlcnMuCiAgICAgcmV0dXJuIHRvdGFsID49IDUwCiAKIAo=", "cluster": "64363c26f3b1", "summary": "ships_free: `# Keep this in step with its callers.` added", "path": "shop.py", "line": 2, "operator": "comment-edit", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "77ea8273b047", "source": "mutant", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjVhY2FjZGIgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID4gMjAKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "a15c574a19b2", "summary": "is_heavy: `return kg >= 20` becomes `return kg > 20`", "path": "shop.py", "line": 6, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}], "excluded": [{"id": "9c5bf21746ca", "reason": "duplicate", "detail": "The same change as adf9df02f6a8."}], "screens": ["python-compile", "python-names", "python-import"], "funnel": {"commits": 2, "candidates": 1, "applied": 1, "valid": 1, "losses": [["not_a_fix", 1]]}, "equivalent": [], "distinct": [], "notes": []}
1	c09631fcce3b73a90cc0b53174d5d0f9	2026-12-31T07:35:52.210739+00:00	{"check": "lint", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:52.169+00:00", "seconds": 0.0295, "limit": 764.3741371631622, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
1	4f19aaa45899c747dc8b83ebddca0106	2026-12-31T07:35:53.355792+00:00	{"check": "smoke", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:52.228+00:00", "seconds": 1.114, "limit": 764.3155071735382, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
1	a99e97a8b08407d16246558738a65531	2026-12-31T07:35:53.547262+00:00	{"check": "unit", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:53.431+00:00", "seconds": 0.1063, "limit": 763.1705052852631, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}
1	ab1a23cac3829f5d7670bff6e132e3d6	2026-12-31T07:35:54.845276+00:00	{"trace": {"shop.py": [1, 2, 5, 9, 10], "test_shop.py": [1, 3, 6, 7, 8, 10, 11]}, "coverage": {"tests": [{"id": "test_shop.py::Shop::test_empty", "seconds": 0.00042, "reach": 2, "spawns": false, "threads": false, "shares": false}, {"id": "test_shop.py::Shop::test_fifty", "seconds": 0.00023, "reach": 2, "spawns": false, "threads": false, "shares": false}], "packed": {"test_shop.py": "test_empty 7 8 8 0\\ntest_fifty 10 11 11 1", "shop.py": "is_empty 9 10 10 0\\nships_free 1 2 2 1"}, "shared_by": {"shop.py": {"shop.py": [1, 5, 9]}, "test_shop.py": {"test_shop.py": [1, 3, 6, 7, 10]}}, "shared_spawns": false, "collecting": {"test_shop.py": 0}, "failed": [], "skipped": [], "reads": {}, "loads": {"test_shop.py": ["", "test_shop.py"], "shop.py": ["shop.py", "test_shop.py"]}, "writers": {}, "variables": [], "conditions": "", "wrapped": false}, "survey": null, "refusal": null}
1	a371ecb65a4d3ea1239e63572c04cb1e	2026-12-31T07:35:55.858170+00:00	{"baseline": {"check": "lint", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "runs": [{"check": "lint", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:52.169+00:00", "seconds": 0.0295, "limit": 764.3741371631622, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "lint", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:55.232+00:00", "seconds": 0.0308, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "lint", "ceiling": 10, "planted_fault": [{"check": "lint", "tree": "99b0fdc46cde4397b0c268cc3cb68d6a6f7e0f12", "started_at": "2026-12-31T07:35:55.306+00:00", "seconds": 0.0359, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	390a0398ca1ff2e4ba5264a1e0988079	2026-12-31T07:35:55.860523+00:00	{"baseline": {"check": "unit", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "runs": [{"check": "unit", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:53.431+00:00", "seconds": 0.1063, "limit": 763.1705052852631, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}, {"check": "unit", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:54.854+00:00", "seconds": 0.095, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}, {"check": "unit", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:54.966+00:00", "seconds": 0.1026, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}]}, "calibration": {"check": "unit", "ceiling": 10, "planted_fault": [{"check": "unit", "tree": "99b0fdc46cde4397b0c268cc3cb68d6a6f7e0f12", "started_at": "2026-12-31T07:35:55.114+00:00", "seconds": 0.0926, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "SyntaxError: unmatched ')'", "path": "shop.py", "line": 12, "column": null, "rule": null, "test": "test_shop", "anchor": "1954bcbc", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "E\\n======================================================================\\nERROR: test_shop (unittest.loader._FailedTest.test_shop)\\n----------------------------------------------------------------------\\nImportError: Failed to import test module: test_shop\\nTraceback (most recent call last):\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 407, in _find_test_path\\n    module = self._get_module_from_name(name)\\n             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 350, in _get_module_from_name\\n    __import__(name)\\n  File \\"test_shop.py\\", line 3, in <module>\\n    import shop\\n  File \\"shop.py\\", line 12\\n    ) ladder planted fault (\\n    ^\\nSyntaxError: unmatched ')'\\n\\n\\n----------------------------------------------------------------------\\nRan 1 test in 0.000s\\n\\nFAILED (errors=1)", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	0c8038b73c32fe4a51b1efbc07bfa019	2026-12-31T07:35:55.861645+00:00	{"baseline": {"check": "smoke", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "runs": [{"check": "smoke", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:52.228+00:00", "seconds": 1.114, "limit": 764.3155071735382, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "smoke", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:53.571+00:00", "seconds": 1.1038, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}, {"check": "smoke", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:35:53.574+00:00", "seconds": 1.1147, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "smoke", "ceiling": 10, "planted_fault": [{"check": "smoke", "tree": "99b0fdc46cde4397b0c268cc3cb68d6a6f7e0f12", "started_at": "2026-12-31T07:35:54.736+00:00", "seconds": 1.1058, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	021ffabb247344dd973e3e383a25920f	2026-12-31T07:35:56.005713+00:00	[{"seed": "c3fc09ec0c55", "check": "lint", "runs": [{"check": "lint", "tree": "cbc7151fa9a8824bed7135a4fd92ca8fbe4efa66", "started_at": "2026-12-31T07:35:55.949+00:00", "seconds": 0.0491, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	a7237ac4d2e9e2e0c45db66578b856eb	2026-12-31T07:35:56.023749+00:00	[{"seed": "adf9df02f6a8", "check": "lint", "runs": [{"check": "lint", "tree": "eed614b189f30e714645aa1ba2e3ccb002f00f98", "started_at": "2026-12-31T07:35:55.966+00:00", "seconds": 0.0429, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	0f3383e9e4d93ac41ab1be47d6d8dcae	2026-12-31T07:35:57.885464+00:00	[{"seed": "77ea8273b047", "check": "unit", "runs": [{"check": "unit", "tree": "2fc460fc60e0bc8ab49d28cccbf6f9c6e9cb44e0", "started_at": "2026-12-31T07:35:57.754+00:00", "seconds": 0.1145, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": false}]
1	1a501626815be149c7bd293ba0c5ffdd	2026-12-31T07:35:56.366414+00:00	[{"seed": "adf9df02f6a8", "check": "unit", "runs": [{"check": "unit", "tree": "eed614b189f30e714645aa1ba2e3ccb002f00f98", "started_at": "2026-12-31T07:35:56.071+00:00", "seconds": 0.1629, "limit": 10, "exit_status": 1, "cache": "cold", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 1, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "eed614b189f30e714645aa1ba2e3ccb002f00f98", "started_at": "2026-12-31T07:35:56.252+00:00", "seconds": 0.1063, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_fifty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
1	ada9d1c7b7d56339d98ce787b70094f8	2026-12-31T07:35:56.378868+00:00	[{"seed": "c3fc09ec0c55", "check": "unit", "runs": [{"check": "unit", "tree": "cbc7151fa9a8824bed7135a4fd92ca8fbe4efa66", "started_at": "2026-12-31T07:35:56.033+00:00", "seconds": 0.0952, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": false, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "cbc7151fa9a8824bed7135a4fd92ca8fbe4efa66", "started_at": "2026-12-31T07:35:56.158+00:00", "seconds": 0.1937, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_empty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
1	6955c2f8c8eca8e670e7fabc0480a6d1	2026-12-31T07:35:57.518836+00:00	[{"seed": "adf9df02f6a8", "check": "smoke", "runs": [{"check": "smoke", "tree": "eed614b189f30e714645aa1ba2e3ccb002f00f98", "started_at": "2026-12-31T07:35:56.390+00:00", "seconds": 1.1181, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	720399a7cefd7b9da7c8bfc059b7df9b	2026-12-31T07:35:57.569859+00:00	[{"seed": "c3fc09ec0c55", "check": "smoke", "runs": [{"check": "smoke", "tree": "cbc7151fa9a8824bed7135a4fd92ca8fbe4efa66", "started_at": "2026-12-31T07:35:56.411+00:00", "seconds": 1.155, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	e932245ccb6f3a78339e76cc60407d5a	2026-12-31T07:35:57.632898+00:00	[{"seed": "de66f17f631c", "check": "lint", "runs": [{"check": "lint", "tree": "e5e17c4a4378f441724a02cef846fbf126857596", "started_at": "2026-12-31T07:35:57.578+00:00", "seconds": 0.0431, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	350d86b3dc6b818d94d7f895b298568d	2026-12-31T07:35:57.710437+00:00	[{"seed": "77ea8273b047", "check": "lint", "runs": [{"check": "lint", "tree": "2fc460fc60e0bc8ab49d28cccbf6f9c6e9cb44e0", "started_at": "2026-12-31T07:35:57.618+00:00", "seconds": 0.0829, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	10814b7d8e6ae1f47ed0ea90c8992377	2026-12-31T07:35:57.772351+00:00	[{"seed": "de66f17f631c", "check": "unit", "runs": [{"check": "unit", "tree": "e5e17c4a4378f441724a02cef846fbf126857596", "started_at": "2026-12-31T07:35:57.646+00:00", "seconds": 0.1181, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
2	23f0f13c4edaac238da96ac45f4caadd	2026-12-31T07:36:12.674089+00:00	clean
1	5befa2957939be3b8b0aa21290a1ef4e	2026-12-31T07:35:58.970681+00:00	[{"seed": "de66f17f631c", "check": "smoke", "runs": [{"check": "smoke", "tree": "e5e17c4a4378f441724a02cef846fbf126857596", "started_at": "2026-12-31T07:35:57.796+00:00", "seconds": 1.1621, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	3ab84aa56c99718d186c7b3c856d6405	2026-12-31T07:35:59.040012+00:00	[{"seed": "77ea8273b047", "check": "smoke", "runs": [{"check": "smoke", "tree": "2fc460fc60e0bc8ab49d28cccbf6f9c6e9cb44e0", "started_at": "2026-12-31T07:35:57.914+00:00", "seconds": 1.1103, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	5f75c32e3e92af7980d68dffafc6fa09	2026-12-31T07:36:00.305031+00:00	true
1	gap-7aee52bcf1c0	2026-12-31T07:36:03.193530+00:00	{"id":"7aee52bcf1c0","path":"shop.py","line":6,"kind":"uncovered","message":"No test runs this line in `is_heavy`. Add one that gets here, and assert what `return kg >= 2` does.","diff":"diff --git a/shop.py b/shop.py\\nindex 70e4757..4d26d89 100644\\n--- a/shop.py\\n+++ b/shop.py\\n@@ -3,6 +3,7 @@ def ships_free(total):\\n \\n \\n def is_heavy(kg):\\n+    return kg >= 2\\n \\n \\n def is_empty(basket):\\n"}
1	gap-b8d7c031bd9d	2026-12-31T07:36:04.713524+00:00	{"id":"b8d7c031bd9d","path":"shop.py","line":6,"kind":"uncovered","message":"No test runs this line in `is_heavy`. Add one that gets here, and assert what `return kg < 20` does.","diff":"diff --git a/shop.py b/shop.py\\nindex 70e4757..1f0c30b 100644\\n--- a/shop.py\\n+++ b/shop.py\\n@@ -3,6 +3,7 @@ def ships_free(total):\\n \\n \\n def is_heavy(kg):\\n+    return kg < 20\\n \\n \\n def is_empty(basket):\\n"}
1	gap-9021b4aceb92	2026-12-31T07:36:05.783514+00:00	{"id":"9021b4aceb92","path":"shop.py","line":2,"kind":"surviving_revert","message":"This change in `ships_free` can be undone, and every test still passes. Assert a case in which the old code and the new give different results.","diff":"diff --git a/shop.py b/shop.py\\nindex 15e383d..ae6a022 100644\\n--- a/shop.py\\n+++ b/shop.py\\n@@ -1,5 +1,5 @@\\n def ships_free(total):\\n-    return total >= 5\\n+    return total >= 50\\n \\n \\n def is_heavy(kg):\\n"}
1	gap-5d3825561dfd	2026-12-31T07:36:08.527445+00:00	{"id":"5d3825561dfd","path":"shop.py","line":6,"kind":"uncovered","message":"No test runs this line in `is_heavy`. Add one that gets here, and assert what `return kg >= 20.0` does.","diff":"diff --git a/shop.py b/shop.py\\nindex 70e4757..d13ccfb 100644\\n--- a/shop.py\\n+++ b/shop.py\\n@@ -3,6 +3,7 @@ def ships_free(total):\\n \\n \\n def is_heavy(kg):\\n+    return kg >= 20.0\\n \\n \\n def is_empty(basket):\\n"}
1	61995596a9073137283b07651ef4982b	2026-12-31T07:36:09.799206+00:00	{"patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "stage": "plain", "loss": null}
1	292957343d24bd79962f154c799fd1a7	2026-12-31T07:36:09.909134+00:00	clean
1	e5a5ea2202e41f8b0ebf5656cb812716	2026-12-31T07:36:09.913907+00:00	clean
1	23f0f13c4edaac238da96ac45f4caadd	2026-12-31T07:36:10.053454+00:00	clean
1	ed84ab114bce7668c8dcb400466ec2b8	2026-12-31T07:36:10.061734+00:00	{"sites": [{"key": "de66f17f631c9af2", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 23, "end": 23, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "9c5bf21746cafb41", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 40, "end": 42, "replacement": "Pg=="}, "summary": "`return total >= 50` becomes `return total > 50`"}, {"key": "82e811300bb281a5", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 66, "end": 66, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "d81b558e471d7ca1", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 80, "end": 82, "replacement": "Pg=="}, "summary": "`return kg >= 20.0` becomes `return kg > 20.0`"}, {"key": "61ccef584cb05a53", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 112, "end": 112, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "c3fc09ec0c555d85", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 135, "end": 137, "replacement": "IT0="}, "summary": "`return len(basket) == 0` becomes `return len(basket) != 0`"}], "skipped": []}
1	3cfdebbdc28c0db936bdf7f5255b392e	2026-12-31T07:36:10.118445+00:00	clean
1	1169a715eb6d5ac2fb58d0c48296019e	2026-12-31T07:36:10.120473+00:00	clean
1	38072cf9cb3825624ce9c033cb752d68	2026-12-31T07:36:10.124387+00:00	clean
1	f3b9a955119a8c308c15784d691f0b35	2026-12-31T07:36:10.155601+00:00	clean
1	8b60d46764656143c48a5d8e5153b2ce	2026-12-31T07:36:10.157481+00:00	clean
1	efc71076cab7aad8074af97731f9ef8a	2026-12-31T07:36:10.161319+00:00	clean
2	f6de407266d207df8168d84fd4968802	2026-12-31T07:36:12.345277+00:00	{"files": [{"change": {"old": "shop.py", "new": "shop.py"}, "helpers": []}], "loss": null}
2	9cf2a36710bf5d9d88bba513046b0464	2026-12-31T07:36:12.355871+00:00	{"touched": [{"path": "test_shop.py", "name": "Shop::test_fifty", "text": "def test_fifty(self):\\n    self.assertTrue(shop.ships_free(50))"}]}
2	61995596a9073137283b07651ef4982b	2026-12-31T07:36:12.434102+00:00	{"patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "stage": "plain", "loss": null}
2	292957343d24bd79962f154c799fd1a7	2026-12-31T07:36:12.537136+00:00	clean
2	e5a5ea2202e41f8b0ebf5656cb812716	2026-12-31T07:36:12.541707+00:00	clean
2	ed84ab114bce7668c8dcb400466ec2b8	2026-12-31T07:36:12.681557+00:00	{"sites": [{"key": "de66f17f631c9af2", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 23, "end": 23, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "9c5bf21746cafb41", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "ships_free", "line": 2, "splice": {"start": 40, "end": 42, "replacement": "Pg=="}, "summary": "`return total >= 50` becomes `return total > 50`"}, {"key": "82e811300bb281a5", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 66, "end": 66, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "d81b558e471d7ca1", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_heavy", "line": 6, "splice": {"start": 80, "end": 82, "replacement": "Pg=="}, "summary": "`return kg >= 20.0` becomes `return kg > 20.0`"}, {"key": "61ccef584cb05a53", "operator": "comment-edit", "label": "control", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 112, "end": 112, "replacement": "ICAgICMgS2VlcCB0aGlzIGluIHN0ZXAgd2l0aCBpdHMgY2FsbGVycy4K"}, "summary": "`# Keep this in step with its callers.` added"}, {"key": "c3fc09ec0c555d85", "operator": "comparison", "label": "defect", "path": "shop.py", "function": "is_empty", "line": 10, "splice": {"start": 135, "end": 137, "replacement": "IT0="}, "summary": "`return len(basket) == 0` becomes `return len(basket) != 0`"}], "skipped": []}
2	3cfdebbdc28c0db936bdf7f5255b392e	2026-12-31T07:36:12.714056+00:00	clean
2	1169a715eb6d5ac2fb58d0c48296019e	2026-12-31T07:36:12.715839+00:00	clean
2	38072cf9cb3825624ce9c033cb752d68	2026-12-31T07:36:12.720011+00:00	clean
2	0e4b2e917ac175175cf21e5494998216	2026-12-31T07:36:12.749867+00:00	{"master_seed": 7, "seeds": [{"id": "c3fc09ec0c55", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjE5ZDY2OTYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSAhPSAwCg==", "cluster": "62e61cea3414", "summary": "is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`", "path": "shop.py", "line": 10, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "de66f17f631c", "source": "mutant", "label": "control", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLmY3ZmQwMTQgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw0ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKKyAgICAjIEtlZXAgdGhpcyBpbiBzdGVwIHdpdGggaXRzIGNhbGxlcnMuCiAgICAgcmV0dXJuIHRvdGFsID49IDUwCiAKIAo=", "cluster": "64363c26f3b1", "summary": "ships_free: `# Keep this in step with its callers.` added", "path": "shop.py", "line": 2, "operator": "comment-edit", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "adf9df02f6a8", "source": "fix", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "adf9df02f6a8", "summary": "Undoes: Fix free shipping at exactly 50", "path": "shop.py", "line": 2, "operator": null, "origin": "cfc1c08f73737a61bd7186792bc91317b42e388a", "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": 0.75, "masked_tests": [{"path": "test_shop.py", "name": "Shop::test_fifty", "lines": [10, 11]}], "note": ""}], "excluded": [], "screens": ["python-compile", "python-names", "python-import"], "funnel": {"commits": 3, "candidates": 1, "applied": 1, "valid": 1, "losses": [["not_a_fix", 2]]}, "equivalent": [], "distinct": [], "notes": []}
2	5fcfd0ac72d8e8439323182d4c10fea8	2026-12-31T07:36:12.828244+00:00	{"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:12.778+00:00", "seconds": 0.0343, "limit": 764.4807736873627, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
2	0823a68de43f15d3ce19502e7362d20c	2026-12-31T07:36:13.955520+00:00	{"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:12.846+00:00", "seconds": 1.096, "limit": 764.4115290641785, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
2	4b0d5351bf1a6406dde01b9bdb7b80b4	2026-12-31T07:36:14.129359+00:00	{"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:14.022+00:00", "seconds": 0.0968, "limit": 763.283848285675, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}
2	ca8b7dd48ba9453ea3179291b2d00030	2026-12-31T07:36:15.467689+00:00	{"trace": {"shop.py": [1, 2, 5, 9, 10], "test_shop.py": [1, 3, 6, 7, 8, 10, 11]}, "coverage": {"tests": [{"id": "test_shop.py::Shop::test_empty", "seconds": 0.00042, "reach": 2, "spawns": false, "threads": false, "shares": false}, {"id": "test_shop.py::Shop::test_fifty", "seconds": 0.00026, "reach": 2, "spawns": false, "threads": false, "shares": false}], "packed": {"test_shop.py": "test_empty 7 8 8 0\\ntest_fifty 10 11 11 1", "shop.py": "is_empty 9 10 10 0\\nships_free 1 2 2 1"}, "shared_by": {"shop.py": {"shop.py": [1, 5, 9]}, "test_shop.py": {"test_shop.py": [1, 3, 6, 7, 10]}}, "shared_spawns": false, "collecting": {"test_shop.py": 0}, "failed": [], "skipped": [], "reads": {}, "loads": {"test_shop.py": ["", "test_shop.py"], "shop.py": ["shop.py", "test_shop.py"]}, "writers": {}, "variables": [], "conditions": "", "wrapped": false}, "survey": null, "refusal": null}
1	4b0d5351bf1a6406dde01b9bdb7b80b4	2026-12-31T07:36:18.956986+00:00	{"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:18.859+00:00", "seconds": 0.0863, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}
2	ec7d32668f8d3bf29195eab5e03a08eb	2026-12-31T07:36:16.478743+00:00	{"baseline": {"check": "lint", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:12.778+00:00", "seconds": 0.0343, "limit": 764.4807736873627, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:15.864+00:00", "seconds": 0.0378, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "lint", "ceiling": 10, "planted_fault": [{"check": "lint", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:15.949+00:00", "seconds": 0.0329, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
2	bbde46235755591a160aa0a3f8b39cb3	2026-12-31T07:36:16.479569+00:00	{"baseline": {"check": "unit", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:14.022+00:00", "seconds": 0.0968, "limit": 763.283848285675, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}, {"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:15.476+00:00", "seconds": 0.0926, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}, {"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:15.588+00:00", "seconds": 0.0975, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}]}, "calibration": {"check": "unit", "ceiling": 10, "planted_fault": [{"check": "unit", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:15.741+00:00", "seconds": 0.0933, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "SyntaxError: unmatched ')'", "path": "shop.py", "line": 12, "column": null, "rule": null, "test": "test_shop", "anchor": "1954bcbc", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "E\\n======================================================================\\nERROR: test_shop (unittest.loader._FailedTest.test_shop)\\n----------------------------------------------------------------------\\nImportError: Failed to import test module: test_shop\\nTraceback (most recent call last):\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 407, in _find_test_path\\n    module = self._get_module_from_name(name)\\n             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 350, in _get_module_from_name\\n    __import__(name)\\n  File \\"test_shop.py\\", line 3, in <module>\\n    import shop\\n  File \\"shop.py\\", line 12\\n    ) ladder planted fault (\\n    ^\\nSyntaxError: unmatched ')'\\n\\n\\n----------------------------------------------------------------------\\nRan 1 test in 0.000s\\n\\nFAILED (errors=1)", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
2	b831ed674b250b16119e7b836e2f5395	2026-12-31T07:36:16.480754+00:00	{"baseline": {"check": "smoke", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:12.846+00:00", "seconds": 1.096, "limit": 764.4115290641785, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:14.159+00:00", "seconds": 1.1217, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}, {"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:14.157+00:00", "seconds": 1.1407, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "smoke", "ceiling": 10, "planted_fault": [{"check": "smoke", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:15.353+00:00", "seconds": 1.1173, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	2bb3e1626394e138b4d75c3fb17019ec	2026-12-31T07:36:17.631957+00:00	{"master_seed": 0, "seeds": [{"id": "d207227a910e", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjE1ZTM4M2QgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPj0gNQogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "60a6debaca5d", "summary": "Change", "path": "shop.py", "line": 2, "operator": null, "origin": "pull request 2", "labelled_by": "reviewer", "reason": "wrong-behavior", "expected_rule": null, "confidence": null, "masked_tests": [], "note": "It's free from 50 \\u20ac, not 5."}, {"id": "8bc40f26bb6b", "source": "attempt", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjhhNTQxZTggMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSA9PSAyCg==", "cluster": "1bcaaa8a200c", "summary": "An attempt that failed unit", "path": "shop.py", "line": 10, "operator": null, "origin": "empty-basket", "labelled_by": "gate", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "adf9df02f6a8", "source": "fix", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "adf9df02f6a8", "summary": "Undoes: Fix free shipping at exactly 50", "path": "shop.py", "line": 2, "operator": null, "origin": "cfc1c08f73737a61bd7186792bc91317b42e388a", "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": 0.75, "masked_tests": [{"path": "test_shop.py", "name": "Shop::test_fifty", "lines": [10, 11]}], "note": ""}, {"id": "c3fc09ec0c55", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjE5ZDY2OTYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSAhPSAwCg==", "cluster": "62e61cea3414", "summary": "is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`", "path": "shop.py", "line": 10, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "d81b558e471d", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjAzMmE1OTMgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwLjAKKyAgICByZXR1cm4ga2cgPiAyMC4wCiAKIAogZGVmIGlzX2VtcHR5KGJhc2tldCk6Cg==", "cluster": "a15c574a19b2", "summary": "is_heavy: `return kg >= 20.0` becomes `return kg > 20.0`", "path": "shop.py", "line": 6, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "2b2def0c5601", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjRkMjZkODkgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID49IDIKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "1ceb837a2d7b", "summary": "Change", "path": "shop.py", "line": 6, "operator": null, "origin": "pull request 1", "labelled_by": "reviewer", "reason": "regression", "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}, {"id": "d252d1fd0032", "source": "rejection", "label": "control", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLmQxM2NjZmIgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID49IDIwLjAKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "1ceb837a2d7b", "summary": "Change", "path": "shop.py", "line": 6, "operator": "accepted-revision", "origin": "pull request 1", "labelled_by": "the GitHub App", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}], "excluded": [{"id": "ade5ae53e51e", "reason": "not_a_defect", "detail": "scope"}, {"id": "ffd56f4355af", "reason": "not_a_defect", "detail": "style"}, {"id": "5615a09fc6ab", "reason": "not_a_defect", "detail": "no reason yet"}, {"id": "9c5bf21746ca", "reason": "duplicate", "detail": "The same change as adf9df02f6a8."}], "screens": ["python-compile", "python-names", "python-import"], "funnel": {"commits": 3, "candidates": 1, "applied": 1, "valid": 1, "losses": [["not_a_fix", 2]]}, "equivalent": [], "distinct": [], "notes": []}
1	5fcfd0ac72d8e8439323182d4c10fea8	2026-12-31T07:36:17.712923+00:00	{"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:17.668+00:00", "seconds": 0.0328, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
1	0823a68de43f15d3ce19502e7362d20c	2026-12-31T07:36:18.840746+00:00	{"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:17.731+00:00", "seconds": 1.0958, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}
1	ca8b7dd48ba9453ea3179291b2d00030	2026-12-31T07:36:20.215438+00:00	{"trace": {"shop.py": [1, 2, 5, 9, 10], "test_shop.py": [1, 3, 6, 7, 8, 10, 11]}, "coverage": {"tests": [{"id": "test_shop.py::Shop::test_empty", "seconds": 0.00043, "reach": 2, "spawns": false, "threads": false, "shares": false}, {"id": "test_shop.py::Shop::test_fifty", "seconds": 0.00023, "reach": 2, "spawns": false, "threads": false, "shares": false}], "packed": {"test_shop.py": "test_empty 7 8 8 0\\ntest_fifty 10 11 11 1", "shop.py": "is_empty 9 10 10 0\\nships_free 1 2 2 1"}, "shared_by": {"shop.py": {"shop.py": [1, 5, 9]}, "test_shop.py": {"test_shop.py": [1, 3, 6, 7, 10]}}, "shared_spawns": false, "collecting": {"test_shop.py": 0}, "failed": [], "skipped": [], "reads": {}, "loads": {"test_shop.py": ["", "test_shop.py"], "shop.py": ["shop.py", "test_shop.py"]}, "writers": {}, "variables": [], "conditions": "", "wrapped": false}, "survey": null, "refusal": null}
1	ec7d32668f8d3bf29195eab5e03a08eb	2026-12-31T07:36:21.238319+00:00	{"baseline": {"check": "lint", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:17.668+00:00", "seconds": 0.0328, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:20.584+00:00", "seconds": 0.0338, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "lint", "ceiling": 10, "planted_fault": [{"check": "lint", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:20.663+00:00", "seconds": 0.0335, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	bbde46235755591a160aa0a3f8b39cb3	2026-12-31T07:36:21.239393+00:00	{"baseline": {"check": "unit", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:18.859+00:00", "seconds": 0.0863, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": null}, {"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:20.223+00:00", "seconds": 0.0939, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}, {"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:20.329+00:00", "seconds": 0.0894, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}]}, "calibration": {"check": "unit", "ceiling": 10, "planted_fault": [{"check": "unit", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:20.461+00:00", "seconds": 0.0952, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "SyntaxError: unmatched ')'", "path": "shop.py", "line": 12, "column": null, "rule": null, "test": "test_shop", "anchor": "1954bcbc", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "E\\n======================================================================\\nERROR: test_shop (unittest.loader._FailedTest.test_shop)\\n----------------------------------------------------------------------\\nImportError: Failed to import test module: test_shop\\nTraceback (most recent call last):\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 407, in _find_test_path\\n    module = self._get_module_from_name(name)\\n             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\\n  File \\"/usr/lib/python3.11/unittest/loader.py\\", line 350, in _get_module_from_name\\n    __import__(name)\\n  File \\"test_shop.py\\", line 3, in <module>\\n    import shop\\n  File \\"shop.py\\", line 12\\n    ) ladder planted fault (\\n    ^\\nSyntaxError: unmatched ')'\\n\\n\\n----------------------------------------------------------------------\\nRan 1 test in 0.000s\\n\\nFAILED (errors=1)", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	b831ed674b250b16119e7b836e2f5395	2026-12-31T07:36:21.240124+00:00	{"baseline": {"check": "smoke", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "runs": [{"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:17.731+00:00", "seconds": 1.0958, "limit": 3600.0, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": null}, {"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:18.975+00:00", "seconds": 1.0919, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}, {"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:18.977+00:00", "seconds": 1.0964, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "calibration": {"check": "smoke", "ceiling": 10, "planted_fault": [{"check": "smoke", "tree": "5269ee6582f42f2f868a5f796d85800f0e856878", "started_at": "2026-12-31T07:36:20.107+00:00", "seconds": 1.1245, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}]}, "traced": null, "recalled": false}
1	a4788e6f884558b465808f4542f8db95	2026-12-31T07:36:21.385036+00:00	{"check": "lint", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:36:21.279+00:00", "seconds": 0.101, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}
1	0b3302ac2b110494e5a811cbc346d119	2026-12-31T07:36:21.390952+00:00	{"check": "unit", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:36:21.275+00:00", "seconds": 0.1014, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": ["test_shop.py::Shop::test_empty", "test_shop.py::Shop::test_fifty"], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "..\\n----------------------------------------------------------------------\\nRan 2 tests in 0.000s\\n\\nOK", "shortcut": "parallel"}
1	9c6b90ad8425eb6192ca2623569d2ae5	2026-12-31T07:36:22.511859+00:00	{"check": "smoke", "tree": "e725764a878f2449a4c8fb6781400607c6c196ff", "started_at": "2026-12-31T07:36:21.397+00:00", "seconds": 1.1047, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}
2	f8cd0e6c5c6983f387786c679681b5fc	2026-12-31T07:36:22.689959+00:00	[{"seed": "de66f17f631c", "check": "lint", "runs": [{"check": "lint", "tree": "9ab71519b290de4efd6daabcd29408001fc8a104", "started_at": "2026-12-31T07:36:22.637+00:00", "seconds": 0.0407, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	7e269028862f7c34589defb090394b03	2026-12-31T07:36:22.716692+00:00	[{"seed": "c3fc09ec0c55", "check": "lint", "runs": [{"check": "lint", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:22.630+00:00", "seconds": 0.0711, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	0515d2bfbb9bfb0da457c3c579504cfd	2026-12-31T07:36:22.848613+00:00	[{"seed": "de66f17f631c", "check": "unit", "runs": [{"check": "unit", "tree": "9ab71519b290de4efd6daabcd29408001fc8a104", "started_at": "2026-12-31T07:36:22.707+00:00", "seconds": 0.1343, "limit": 10, "exit_status": 0, "cache": "cold", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
2	969e0298f042b85f6bf8c698c2a5125c	2026-12-31T07:36:23.045460+00:00	[{"seed": "c3fc09ec0c55", "check": "unit", "runs": [{"check": "unit", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:22.760+00:00", "seconds": 0.1691, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": false, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:22.945+00:00", "seconds": 0.0926, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_empty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
2	0f37b9978d7b2f10b2efd47c3f233983	2026-12-31T07:36:23.985004+00:00	[{"seed": "de66f17f631c", "check": "smoke", "runs": [{"check": "smoke", "tree": "9ab71519b290de4efd6daabcd29408001fc8a104", "started_at": "2026-12-31T07:36:22.869+00:00", "seconds": 1.1076, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	c7747db39d6dbf2721de387a140be73e	2026-12-31T07:36:24.064070+00:00	[{"seed": "adf9df02f6a8", "check": "lint", "runs": [{"check": "lint", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:24.015+00:00", "seconds": 0.0346, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	5e73d7f202f7ba4d3fe7c02fb1fefc14	2026-12-31T07:36:24.192790+00:00	[{"seed": "c3fc09ec0c55", "check": "smoke", "runs": [{"check": "smoke", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:23.060+00:00", "seconds": 1.1262, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	81e0397cc1d76feb779a7e80b7a68c05	2026-12-31T07:36:27.006185+00:00	[{"seed": "8bc40f26bb6b", "check": "smoke", "runs": [{"check": "smoke", "tree": "566888dc39269918398c74c00311325ebc2e1651", "started_at": "2026-12-31T07:36:25.881+00:00", "seconds": 1.1158, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	c27f3b532b5a0826724489ae4042b863	2026-12-31T07:36:24.290049+00:00	[{"seed": "adf9df02f6a8", "check": "unit", "runs": [{"check": "unit", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:24.079+00:00", "seconds": 0.0915, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 1, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:24.193+00:00", "seconds": 0.0865, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_fifty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
2	00bd21f9ed1093ffee174576785971c5	2026-12-31T07:36:25.425545+00:00	[{"seed": "adf9df02f6a8", "check": "smoke", "runs": [{"check": "smoke", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:24.302+00:00", "seconds": 1.1147, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	438eaf865326761625e90c7566831c84	2026-12-31T07:36:25.531679+00:00	[{"seed": "8bc40f26bb6b", "check": "lint", "runs": [{"check": "lint", "tree": "566888dc39269918398c74c00311325ebc2e1651", "started_at": "2026-12-31T07:36:25.481+00:00", "seconds": 0.0447, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	ff1dd1edc4671bd758e703e15f6c5bef	2026-12-31T07:36:25.553648+00:00	[{"seed": "d207227a910e", "check": "lint", "runs": [{"check": "lint", "tree": "09ffa875c7cdfe537321876a72300c963cea9204", "started_at": "2026-12-31T07:36:25.490+00:00", "seconds": 0.0499, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	cad527b73a1514217c260d5e0960bba5	2026-12-31T07:36:25.730558+00:00	[{"seed": "d207227a910e", "check": "unit", "runs": [{"check": "unit", "tree": "09ffa875c7cdfe537321876a72300c963cea9204", "started_at": "2026-12-31T07:36:25.581+00:00", "seconds": 0.1312, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	e2c0aebf891236d9f1e9cc08a0cbc736	2026-12-31T07:36:25.857401+00:00	[{"seed": "8bc40f26bb6b", "check": "unit", "runs": [{"check": "unit", "tree": "566888dc39269918398c74c00311325ebc2e1651", "started_at": "2026-12-31T07:36:25.560+00:00", "seconds": 0.1099, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": false, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "566888dc39269918398c74c00311325ebc2e1651", "started_at": "2026-12-31T07:36:25.715+00:00", "seconds": 0.1287, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_empty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
1	e01d1f225c87c555fccbdf6d7b7e1fb5	2026-12-31T07:36:26.927213+00:00	[{"seed": "d207227a910e", "check": "smoke", "runs": [{"check": "smoke", "tree": "09ffa875c7cdfe537321876a72300c963cea9204", "started_at": "2026-12-31T07:36:25.759+00:00", "seconds": 1.1584, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	c7747db39d6dbf2721de387a140be73e	2026-12-31T07:36:27.035408+00:00	[{"seed": "adf9df02f6a8", "check": "lint", "runs": [{"check": "lint", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:26.964+00:00", "seconds": 0.0603, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	7e269028862f7c34589defb090394b03	2026-12-31T07:36:27.150831+00:00	[{"seed": "c3fc09ec0c55", "check": "lint", "runs": [{"check": "lint", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:27.092+00:00", "seconds": 0.0538, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	c27f3b532b5a0826724489ae4042b863	2026-12-31T07:36:27.384875+00:00	[{"seed": "adf9df02f6a8", "check": "unit", "runs": [{"check": "unit", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:27.057+00:00", "seconds": 0.1271, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 1, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:27.220+00:00", "seconds": 0.1491, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 11, "column": null, "rule": null, "test": "test_shop.py::Shop::test_fifty", "anchor": "b73d1071", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_fifty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
1	969e0298f042b85f6bf8c698c2a5125c	2026-12-31T07:36:27.507189+00:00	[{"seed": "c3fc09ec0c55", "check": "unit", "runs": [{"check": "unit", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:27.199+00:00", "seconds": 0.1306, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": false, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}, {"check": "unit", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:27.371+00:00", "seconds": 0.1283, "limit": 10, "exit_status": 1, "cache": "warm", "reading": {"diagnostics": [{"message": "AssertionError: False is not true", "path": "test_shop.py", "line": 8, "column": null, "rule": null, "test": "test_shop.py::Shop::test_empty", "anchor": "88b6014c", "case": ""}], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 0, "failed": 1, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": ["test_shop.py::Shop::test_empty"], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": true}]
1	00bd21f9ed1093ffee174576785971c5	2026-12-31T07:36:28.593290+00:00	[{"seed": "adf9df02f6a8", "check": "smoke", "runs": [{"check": "smoke", "tree": "e5e6a14af3d2019ee58abd8a19873ab53a8fa465", "started_at": "2026-12-31T07:36:27.407+00:00", "seconds": 1.1784, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	5e73d7f202f7ba4d3fe7c02fb1fefc14	2026-12-31T07:36:28.643996+00:00	[{"seed": "c3fc09ec0c55", "check": "smoke", "runs": [{"check": "smoke", "tree": "89b92931afd2767e9ed0bef836dc990ce70a1e21", "started_at": "2026-12-31T07:36:27.518+00:00", "seconds": 1.1146, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	cd42caa2c735927508125413ecc61b47	2026-12-31T07:36:28.699548+00:00	[{"seed": "d81b558e471d", "check": "lint", "runs": [{"check": "lint", "tree": "4e9f378b8b49266b55bca207a2413b3d48ed44cf", "started_at": "2026-12-31T07:36:28.645+00:00", "seconds": 0.0485, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	234bf60ffa02e222d804aec592a030bc	2026-12-31T07:36:28.826371+00:00	[{"seed": "2b2def0c5601", "check": "lint", "runs": [{"check": "lint", "tree": "3562e81f6f96745091fbae95907dbb808bf81cce", "started_at": "2026-12-31T07:36:28.719+00:00", "seconds": 0.0941, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	4f7e9e81cb819d67473530d8e043c923	2026-12-31T07:36:28.847025+00:00	[{"seed": "d81b558e471d", "check": "unit", "runs": [{"check": "unit", "tree": "4e9f378b8b49266b55bca207a2413b3d48ed44cf", "started_at": "2026-12-31T07:36:28.725+00:00", "seconds": 0.1066, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": false}]
1	cb461e71f4527d3d014a07b8fa87c0be	2026-12-31T07:36:29.038259+00:00	[{"seed": "2b2def0c5601", "check": "unit", "runs": [{"check": "unit", "tree": "3562e81f6f96745091fbae95907dbb808bf81cce", "started_at": "2026-12-31T07:36:28.857+00:00", "seconds": 0.169, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	d27e2a6db30adfa5cadb1a07b43733ee	2026-12-31T07:36:30.022074+00:00	[{"seed": "d81b558e471d", "check": "smoke", "runs": [{"check": "smoke", "tree": "4e9f378b8b49266b55bca207a2413b3d48ed44cf", "started_at": "2026-12-31T07:36:28.864+00:00", "seconds": 1.1497, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	6aba32787e226fd48034a7278d4aa448	2026-12-31T07:36:30.095096+00:00	[{"seed": "d252d1fd0032", "check": "lint", "runs": [{"check": "lint", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:30.053+00:00", "seconds": 0.035, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	6fd9c9324729c71d947584cb7f3ec95a	2026-12-31T07:36:30.175560+00:00	[{"seed": "2b2def0c5601", "check": "smoke", "runs": [{"check": "smoke", "tree": "3562e81f6f96745091fbae95907dbb808bf81cce", "started_at": "2026-12-31T07:36:29.051+00:00", "seconds": 1.1084, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	69ffb49e70b60952147eb940d8815e07	2026-12-31T07:36:30.231069+00:00	[{"seed": "d252d1fd0032", "check": "unit", "runs": [{"check": "unit", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:30.109+00:00", "seconds": 0.1129, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": {"passed": 2, "failed": 0, "skipped": 0}, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": "Python 3.11.2", "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
1	1909c93e17bc8db95a9bd44010df998d	2026-12-31T07:36:31.355646+00:00	[{"seed": "d252d1fd0032", "check": "smoke", "runs": [{"check": "smoke", "tree": "bc0d897d516aef4eb22af27c3e9cc48e74d15e3a", "started_at": "2026-12-31T07:36:30.242+00:00", "seconds": 1.1005, "limit": 10, "exit_status": 0, "cache": "warm", "reading": {"diagnostics": [], "problem": null, "complete": true, "opaque": false, "residue": "", "warnings": [], "tally": null, "passed_tests": [], "skipped_tests": [], "running_test": null, "reached": [], "coverage": null, "repeated": null, "passed_on_base": null, "scoped": false, "idle": false, "proven": false}, "selection": [], "build": null, "log": "", "shortcut": "parallel"}], "claimed": true, "repeat": 0, "touched": ["shop.py"], "renames": [], "reached": null}]
2	a5712d4ac0060a7fc65d9a122aafe643	2026-12-31T07:36:32.643030+00:00	true
1	e8a0a54e50ab87317730390cc5623ac7	2026-12-31T07:36:33.915548+00:00	true
1	e3143b6242961352a60c66bc06846961	2026-12-31T07:36:33.956191+00:00	{"schema_version":1,"id":"20261231-073552-4f7b","created_at":"2026-12-31T07:35:52+00:00","commit":"cfc1c08f73737a61bd7186792bc91317b42e388a","seconds":8.2,"master_seed":0,"stop_reason":null,"budget_seconds":14400.0,"sampled":[],"trials":12,"reused_trials":0,"notes":[],"checks":[{"name":"unit","deferred":false,"no_rate":null,"standalone":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"marginal":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"standalone_blended":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"marginal_blended":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"standalone_clustered":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.008403758659612626,"high":0.905700675949754,"method":"cluster-adjusted","confidence":0.95,"effective_n":3.0},"standalone_joint":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.038881173970583716,"high":0.8607212661601542,"method":"wilson","confidence":0.9916666666666667,"effective_n":null},"marginal_joint":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.038881173970583716,"high":0.8607212661601542,"method":"wilson","confidence":0.9916666666666667,"effective_n":null},"weakest_source":{"name":"fix","caught":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"weakest_operator":null,"false_alarms":{"k":0,"n":1,"unit":"control","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"overlap":{"lint":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"smoke":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"reach":{"missed_reached":1,"missed_unreached":1,"missed_unknown":0,"caught_of_reached":{"k":1,"n":2,"unit":"seed","rate":0.5,"low":0.09453120573423074,"high":0.9054687942657693,"method":"wilson","confidence":0.95,"effective_n":null}},"campaign":null,"latency":{"samples":8,"censored":0,"p50_ms":103,"p95_ms":163,"longest_ms":163,"p95_bounded":false,"by_cache":{"cold":{"samples":2,"censored":0,"p50_ms":106,"p95_ms":163,"longest_ms":163,"p95_bounded":false},"warm":{"samples":6,"censored":0,"p50_ms":98,"p95_ms":118,"longest_ms":118,"p95_bounded":false}},"bimodal":false},"harness_errors":0,"error_reasons":{},"skipped":0,"not_run":0,"ci_latency":null,"calibration":{"fault":null,"saw_planted_fault":true,"old_findings":0,"flaky_tests":[],"warnings":[]}},{"name":"lint","deferred":false,"no_rate":null,"standalone":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"marginal":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"standalone_blended":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7826970773280314,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"marginal_blended":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7826970773280314,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"standalone_clustered":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"cluster-adjusted","confidence":0.95,"effective_n":3.0},"standalone_joint":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.8390851025657274,"method":"clopper-pearson","confidence":0.9916666666666667,"effective_n":null},"marginal_joint":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.8390851025657274,"method":"clopper-pearson","confidence":0.9916666666666667,"effective_n":null},"weakest_source":{"name":"mutant","caught":{"k":0,"n":2,"unit":"seed","rate":0.0,"low":0.0,"high":0.8418861169915697,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"weakest_operator":null,"false_alarms":{"k":0,"n":1,"unit":"control","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"overlap":{},"reach":null,"campaign":null,"latency":{"samples":6,"censored":0,"p50_ms":43,"p95_ms":83,"longest_ms":83,"p95_bounded":false,"by_cache":{"cold":{"samples":3,"censored":0,"p50_ms":31,"p95_ms":43,"longest_ms":43,"p95_bounded":false},"warm":{"samples":3,"censored":0,"p50_ms":49,"p95_ms":83,"longest_ms":83,"p95_bounded":false}},"bimodal":false},"harness_errors":0,"error_reasons":{},"skipped":0,"not_run":0,"ci_latency":null,"calibration":{"fault":null,"saw_planted_fault":false,"old_findings":0,"flaky_tests":[],"warnings":[]}},{"name":"smoke","deferred":true,"no_rate":null,"standalone":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"marginal":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"standalone_blended":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7826970773280314,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"marginal_blended":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7826970773280314,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"standalone_clustered":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"cluster-adjusted","confidence":0.95,"effective_n":3.0},"standalone_joint":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.8390851025657274,"method":"clopper-pearson","confidence":0.9916666666666667,"effective_n":null},"marginal_joint":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.8390851025657274,"method":"clopper-pearson","confidence":0.9916666666666667,"effective_n":null},"weakest_source":{"name":"mutant","caught":{"k":0,"n":2,"unit":"seed","rate":0.0,"low":0.0,"high":0.8418861169915697,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"weakest_operator":null,"false_alarms":{"k":0,"n":1,"unit":"control","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"overlap":{},"reach":null,"campaign":null,"latency":{"samples":8,"censored":0,"p50_ms":1114,"p95_ms":1162,"longest_ms":1162,"p95_bounded":false,"by_cache":{"cold":{"samples":3,"censored":0,"p50_ms":1114,"p95_ms":1115,"longest_ms":1115,"p95_bounded":false},"warm":{"samples":5,"censored":0,"p50_ms":1118,"p95_ms":1162,"longest_ms":1162,"p95_bounded":false}},"bimodal":false},"harness_errors":0,"error_reasons":{},"skipped":0,"not_run":0,"ci_latency":null,"calibration":{"fault":null,"saw_planted_fault":false,"old_findings":0,"flaky_tests":[],"warnings":[]}}],"plan":{"schema_version":1,"id":"347465ea01e8","rungs":[{"check":"unit","timeout_s":20.0,"reason":"Kept: one check that executes the code always stays.","provisional":true,"fingerprint":"59aadb7ec06155a7","unique":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.0,"high":0.869916309559531,"method":"clopper-pearson-upper","confidence":0.95,"effective_n":2.8823529411764706},"seeds_needed":null,"part_of":null},{"check":"lint","timeout_s":20.0,"reason":"Kept: it is marked `always`.","provisional":true,"fingerprint":"7b5aae7af02e0093","unique":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7120124274039777,"method":"clopper-pearson-upper","confidence":0.95,"effective_n":2.8823529411764706},"seeds_needed":null,"part_of":null}],"deferred":[{"check":"smoke","timeout_s":20.0,"reason":"Deferred: it would add 0.90 s to an attempt, for no extra catch in 3 defects.","provisional":true,"fingerprint":"fc4feaec1da26cd9","unique":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7120124274039777,"method":"clopper-pearson-upper","confidence":0.95,"effective_n":2.8823529411764706},"seeds_needed":null,"part_of":null}],"measurement":"20261231-073552-4f7b","host_class":"sample","assumptions":{"agent_seconds":60.0,"attempts_per_task":3.0,"escape_seconds":0.0,"budget_seconds":null},"adoption":{"decision":"first","reason":"This is the first measured plan, so it is adopted.","leaving":[]},"gate_seconds":0.0,"predicted":{"attempt_seconds":0.2241440459586903,"passing_seconds":0.15060339377033938,"task_seconds":180.67243213787606,"caught":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706}},"configured":{"attempt_seconds":1.1285527494907026,"passing_seconds":1.2832769918343585,"task_seconds":183.3856582484721,"caught":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706}},"held_out":null,"flips":[{"assumption":"agent_seconds","down":null,"up":null,"reason":"agent_seconds is 60: no factor up to 1,024 either way changes the plan."},{"assumption":"attempts_per_task","down":0.37729110689835577,"up":null,"reason":"attempts_per_task is 3: at ×0.377 (1.132) the order becomes lint, unit."},{"assumption":"escape_seconds","down":null,"up":null,"reason":"escape_seconds is 0: no factor up to 1,024 either way changes the plan."}],"blend":[["mutant",0.5714285714285714],["fix",0.42857142857142855]],"search":"exact","order_reason":"This order is the quickest: 0.22 s an attempt, against 0.23 s for the same checks as configured.","limits":[{"check":"lint","host_class":"sample","timeout_s":20.0,"provisional":true,"fingerprint":"7b5aae7af02e0093","reason":"Its limit is the floor of 10 s, doubled as it has 6 passing runs and a p95 takes 59."},{"check":"unit","host_class":"sample","timeout_s":20.0,"provisional":true,"fingerprint":"59aadb7ec06155a7","reason":"Its limit is the floor of 10 s, doubled as it has 6 passing runs and a p95 takes 59."},{"check":"smoke","host_class":"sample","timeout_s":20.0,"provisional":true,"fingerprint":"fc4feaec1da26cd9","reason":"Its limit is the floor of 10 s, doubled as it has 8 passing runs and a p95 takes 59."}],"notes":["With under 5 clusters of defects there is no held-out cost."],"settings":"0aee98adca04236d","provisional":true,"recorded_tasks":0,"resident":null},"caught":{"raw":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"clustered":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.008403758659612626,"high":0.905700675949754,"method":"cluster-adjusted","confidence":0.95,"effective_n":3.0},"blended":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"weakest_source":{"name":"fix","caught":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"weakest_operator":null},"caught_by_ladder":{"raw":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"clustered":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.008403758659612626,"high":0.905700675949754,"method":"cluster-adjusted","confidence":0.95,"effective_n":3.0},"blended":{"k":1,"n":3,"unit":"seed","rate":0.28571428571428575,"low":0.00624337210445125,"high":0.9105298495686557,"method":"cluster-adjusted","confidence":0.95,"effective_n":2.8823529411764706},"weakest_source":{"name":"fix","caught":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null}},"weakest_operator":null},"escaped":{"k":2,"n":3,"unit":"seed","rate":0.6666666666666666,"low":0.20765960080204787,"high":0.9385080552796037,"method":"wilson","confidence":0.95,"effective_n":null},"escaped_with_errors":0,"false_alarms":{"k":0,"n":1,"unit":"control","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"blend":[{"source":"mutant","seeds":2,"weight":0.5714285714285714,"caught":{"k":1,"n":2,"unit":"seed","rate":0.5,"low":0.09453120573423074,"high":0.9054687942657693,"method":"wilson","confidence":0.95,"effective_n":null}},{"source":"fix","seeds":1,"weight":0.42857142857142855,"caught":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null}}],"operators":[{"name":"comparison","caught":{"k":1,"n":2,"unit":"seed","rate":0.5,"low":0.09453120573423074,"high":0.9054687942657693,"method":"wilson","confidence":0.95,"effective_n":null}}],"packages":[],"fixes":{"masked":{"k":0,"n":1,"unit":"seed","rate":0.0,"low":0.0,"high":0.975,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"unmasked":{"k":1,"n":1,"unit":"seed","rate":1.0,"low":0.20654931437723745,"high":1.0,"method":"wilson","confidence":0.95,"effective_n":null},"funnel":{"commits":2,"candidates":1,"applied":1,"valid":1,"losses":{"not_a_fix":1}}},"rejections":[],"worth_a_test":[{"id":"77ea8273b047","why":"No test runs this code.","diff":[" def is_heavy(kg):","-    return kg >= 20","+    return kg > 20"],"omitted_lines":0}],"equivalence":null,"clusters":3,"convergence":[{"seeds":3,"caught":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"moved_pp":null,"checks":{"unit":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"lint":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null},"smoke":{"k":0,"n":3,"unit":"seed","rate":0.0,"low":0.0,"high":0.7075982261538557,"method":"clopper-pearson","confidence":0.95,"effective_n":null}}}],"patterns":{"seen":2,"unseen_mass":0.3333333333333333,"chao1":2.0},"joint_level":{"claims":6,"each":0.9916666666666667,"together":0.95},"changes":null,"trend":[{"id":"20261231-073552-4f7b","created_at":"2026-12-31T07:35:52+00:00","comparable":true,"caught":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null},"caught_by_ladder":{"k":1,"n":3,"unit":"seed","rate":0.3333333333333333,"low":0.06149194472039632,"high":0.7923403991979522,"method":"wilson","confidence":0.95,"effective_n":null}}],"caveats":["lint caught nothing, not even a planted syntax error. If it should have, see that it reads the patched code.","smoke caught nothing, not even a planted syntax error. If it should have, see that it reads the patched code.","With 3 defects, every rate is rough."],"authors":[{"source":"mutant","labelled_by":"ladder","seeds":2},{"source":"fix","labelled_by":"ladder","seeds":1}],"conditions":{"target":"be0f4a585300","languages":["Python"],"screens":["python-compile","python-names","python-import"],"builds":{"unit":"Python 3.11.2"},"python":"3.11.2","config_hash":"c6cf8273d8944743","lock_hash":"2925a7b520103070","host_class":"sample","jobs":2,"sandboxed":true,"ladder_version":"0.2.0"},"seeds":[{"id":"adf9df02f6a8","source":"fix","label":"defect","operator":null,"path":"shop.py","line":2,"summary":"Undoes: Fix free shipping at exactly 50","base":"cfc1c08f73737a61bd7186792bc91317b42e388a","cluster":"adf9df02f6a8","origin":"cfc1c08f73737a61bd7186792bc91317b42e388a","labelled_by":"ladder","reason":null,"expected_rule":null,"confidence":0.75,"masked_tests":["test_shop.py::Shop::test_fifty"],"language":"Python","results":{"unit":"missed","lint":"missed","smoke":"missed"},"first_catcher":null,"not_run":[],"own_test_catchers":["unit"],"harmless":false},{"id":"c3fc09ec0c55","source":"mutant","label":"defect","operator":"comparison","path":"shop.py","line":10,"summary":"is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`","base":"cfc1c08f73737a61bd7186792bc91317b42e388a","cluster":"62e61cea3414","origin":null,"labelled_by":"ladder","reason":null,"expected_rule":null,"confidence":null,"masked_tests":[],"language":"Python","results":{"unit":"caught","lint":"missed","smoke":"missed"},"first_catcher":"unit","not_run":[],"own_test_catchers":[],"harmless":false},{"id":"77ea8273b047","source":"mutant","label":"defect","operator":"comparison","path":"shop.py","line":6,"summary":"is_heavy: `return kg >= 20` becomes `return kg > 20`","base":"cfc1c08f73737a61bd7186792bc91317b42e388a","cluster":"a15c574a19b2","origin":null,"labelled_by":"ladder","reason":null,"expected_rule":null,"confidence":null,"masked_tests":[],"language":"Python","results":{"unit":"missed","lint":"missed","smoke":"missed"},"first_catcher":null,"not_run":[],"own_test_catchers":[],"harmless":false}],"controls":[{"id":"de66f17f631c","source":"mutant","label":"control","operator":"comment-edit","path":"shop.py","line":2,"summary":"ships_free: `# Keep this in step with its callers.` added","base":"cfc1c08f73737a61bd7186792bc91317b42e388a","cluster":"64363c26f3b1","origin":null,"labelled_by":"ladder","reason":null,"expected_rule":null,"confidence":null,"masked_tests":[],"language":"Python","results":{"unit":"missed","lint":"missed","smoke":"missed"},"first_catcher":null,"not_run":[],"own_test_catchers":[],"harmless":false}],"excluded":[{"id":"9c5bf21746ca","reason":"duplicate","detail":"The same change as adf9df02f6a8."}]}
\.


--
-- Data for Name: invocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invocations (measurement, role, subject, check_name, repeat, ordinal, seconds, record) FROM stdin;
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	lint	0	0	0.0295	\\x789c5d91416ec3201045af1279db24026c83ed737457551186b1834a80024e5b45b97b01c989dbe57cfefc3733dc2a7106f1510dbb4a2b13abfdae8a1e20d7c048cb68c33bd64da4697ade886e1a29eb708310454c50817b3a4db92744ee23c8138fb99320420f981c6afc8ad850b7434b8e98f62f080d08153b086b64485e7444a46ff7997e51b939118f356b70cd30ad312524bdc1b78aa784884b69498ae069ec8c1256cb9ce8814b65e624dd2aa9f86c6c884a64fbdb7b7a76de8e1a2ea9348bd639c05e9c869833a25f2029d6f1cf25d713d7014a6450b22855267c716f12e11119b9d63fcf40c74348078810e2c3123e9473ff45bf989c53c4677b9a3f6d245793b057f07c86adc1018fc5f19768cd69e461e30cc2bae25b1751526ff74ab7b88259857bf90e0d222a6b56fcb828bd21693baf570867eba358d6c9efbf9c17ae48
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	lint	0	1	0.0308	\\x789c5d91dd6ec3200c855fa5e2766d45fed33cc7eea6a972c069d1283070ba4d55df7d809436dba50f9fcfb1cd8d89338a0f366c985686d876c3c823a61abbb2e9da1afaae9fcaba3e402dfa696cbbbea8396f79275a511cda694a3d81c013ca2350ea2c79d9ee8a725715afbc1baa66689a7d59952f9c0f9c671c8535324496ef79c5fb6d4abfa8d45cf058e0b7a263f4a43933511110e74cdec26a992c3c8254e614a51b930a4ec6065222e16feff1d9793b6abcc4d2cc5a27037b711a2979909f312ad6c1e79cea0974c06c1994cc0a4b095fe04d4c78581268fdf334741042dc9830d003091fcab9ffa29f4df2c9e2b33dce1f37920b24ec153d9c700d3804cac4df446b8e238415198475995b165152aff78ab7b8a259847bbebf4641ca9a257e9c955e25697b5aae10ced69398f3bf3af0f106a8d9fd17516fad07
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	0	0.1063	\\x789cad52cb6edb3010fc1581d7c602453da35fe8a141db5b1d0834b9b289d0242b52698dc0ffde5d26aa7de9ad3a7187b333cb59bd317502f5c2c682adce24f650b0b400500dbd68fbae91433fcca2691e65a386f9d0f543d570def15e75aa7aece6997a62924b023dc9449d828b6e57895d5d7de7fd58b7635b974d5d7de27ce43cd34179a723727959f1ae46c89ab3a1e6beabcbaae72d6fc5d08aaeaef00e7e9b34a1455a730b224ae2d864a5bcd5a4b880d4c61d117a63dac8a3f3311945f41fcf781d167fb070c6d2add692803f070b8934d2b202223ec89f2bd5b3b411b264343a238c1c7ec9c5a1c35fc924adbd64bf2063048d4781f02c8dcd058d195f4c08efd595a6c8c429414c5986d1698a271fca7019c76f7818c78cc139a44b5ec6bf18b39991f17c33b9c912b8ac8ea6cde0edd59812e6a63792f2afb0c823dc1302c894191fc8c7ccde4d0719ef9851f9f7976d71196defd3c3c45fc16dc0352fdd824ac6bbcdfeb01a4b0aece9924ede15b8f8aa14f46aeb6993ac2cf76ef75fbebdfb2a5d218a9c51611cfe779cf3b8777bf7e573fe234f7e496addb2bafe015d15e997
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	1	0.095	\\x789cad52cb8edb300cfc1543d73686ecf815ff420f2ddade9a45a0c87422ac2ca912bd6db0c8bf97d46e9a5c7aab4fe4783424877c15fa0cfa598c85589d41f1b11018013887be6efbae51433fcc75d3ec54a387f9d8f543d548d9c95e77bada75f3cc6f12aa88301d14f2cb5ad6dda6aa37dbeabbecc76d3bb64d39b4cd07294729331db4775322ae2ce5ae25c49ac5f0db4a5202bf0d1e4812d74c21442b6a93a57fa9b8b0420435197722e8554c469d9c4f6834d37f3cd1ef10fdd1c242a95bad6501bf040bc81a185720c407f573e57c563641964c66ca88e00a54c95185bf92a8acbde47a41a504138535c1b3323627dc667a3621bc6557ee22130f0809b38ce0e890ce3e94e1328edf2818c78cc112f092cdff17633633319eee45eeb20cc6d571b719bc4f4d2e916fd38da4fd0b4475824742008599f18ebcf7ecdde1a8d2033369ff36d9cd2e33d947f7c8f1177037e09a976c41a3f1ee56feb81acb0ae2cb05cfde15dbb2aaca9aa7b69e3729ca72ef36ffe5dbbbafca1575913d2a8ce33b9332edddde7dfe942ff0ec23ea359f6b5091760b565cff00b6c7e856
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	2	0.1026	\\x789cad52c16edb300cfd1543d72d86ec3876e25fe8a1c3b65b53188c4c2742654993e47641917f1fa9364b2ebbcd27f2f9e9917ce4bb5027542fa22fc46275125f0b910222e7d8d59bae6d60db6da7ba6976d0a8ed7468bb6dd548d9ca4eb5aadab5d3c46f628290701c20f1cb5ad6edaaaa57ebeaa7ecfaf5a6df34e5ae6dbf48d94b99e9a89c1d23716559119920a367cd8f2b4909fed66920cdb4640e210aa84fd67e8330b3444018b53d12f42e460d47eb62d28ae94fcff4db07773038536a176358c0cdde60628d141624c479f8b5703e81899825a31e3322b80255b254e1af640263ceb99e871871a4b02678026d72c26dc617edfd4776e12e327148185396111c0df1e47ce9cf7dff8382becf18ce3e9db3fbff624c7a22c6f3adc84d96c1b058ee3683b7a9c925f26dbc92947bc50047bc27788494199fc867cfce0e078877cca8dcc76457bbf468eedd23c75fd15e814bdeb24195b4b3d7f287451b5610dfcee9e46cb12eabaaac796ae37893a22cf776f55fbebdfd0eb6a88bec51a12d1d9a9432eeedde3e3ee4133cb990d492efd543a0dda211973f50d8e885
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	3	0.0979	\\x789cad52c1729b3010fd1546d7d68cc0180cbf90433a6d6f718691c5626b2224152d493d19ff7b779550fbd25b39ed3e9ededb7dd2bbd067d02fa2cbc4e20c8aaf99c019807b68ca5d53576adfecc7b2aa5a55e9fd78ac9b7d514959cb46d7ba68eb71e43311d58c30f40af96429cb7a53949b6df15336dd76d7edda5c36db2f527652263a68ef86485c99cbb66909b266327cb890d4c06f833d69e2923884684573b2f69b9a279698410dc69d087a17835127e7231acdf4a767fa1d667fb43051eb166b59c04fc102b206ce0b10e283fab5703f2a1b214946332444b003393972f82b89cada4bf20b2a4618a82c091e95b1a9e131e38b09e1a3bbf21489d823444c3282ab3e9e7dc8c3a5eb7e50d175098329e025a5ff2fc66846623cdf4c6eb20cce8be3691378db9a52a2dc8695a4fd2bccea04f784000a13e313f99cd9bbfea8e21d336affb1d91a9719ec7d7a94f82bb815b8a65bb6a0d178b7da1f176359417cbbe0d9bb6c9b17455ef2d6d6f34d8a3c3fb8cd7ff90eeebb725999a58c32e3f8a149190feee01e1fd2133cfb19f5b26675fd03fd37e6b9
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	0	1.114	\\x789c5d914b6ec3201086af1279db2602fcc0f139baabaa08c3d841c14001a7ada2dcbd8325276e977cfc8f19b815f20cf25274bb224eee02c5ebae48012003e0ace64d255ade0eacaa8ea292edd037bca515210de1b291f4d80c43f6c42442027512293b1961cd9eb27d49df08efcabaabd981b1f685908e90450ed25915514b0f9456488c9e74f662e1a1a4754d38e5655db60cefe05ba71336a4393b08122970ecdc249d5139308050da8e886e85d262b42e262db3fcfd03af7d70bd81098f76362607b8c91b483923851990382f3ee77c1e8489b04446ad1652e4862f112c363c229330e6e719e8458cb87f82981e9278d1deff8761b63967814f3bce8f1ba95524dd158218612bf020d2a2f8dbe8eca91771a38cd2f945b72ea295d9ee856f7105bb82fbf21b0664d2ceaef5fdaccda6c9b8717d85787621c9799dfcfe0bff3eae77
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	1	1.1038	\\x789c5d91dd6ec3200c855fa5e2766b05f96f9e6377d35439e0a4a80418906e53d5771f20a5cd76e9c3e7736c7323fc8cfc42fa1df1b3b92079dd91e01093806d51b74d055ddb8d45551da1e2dd38346dc72a4a1bdaf286b363338ea9c7077001c50942ea2c68d1ec59b12fd91b6dfbb2eeebf250b7ec85d29ed28c23375af8c8b203a36517252567999a198d057ecb708a9e61494c5238c4419337374a240b8720a49ea2742342c2a48d0f9227fcfd233e5b670685732cf5a2543230b355189247700b46c558f85c523d82f2982dbd14592129e10b9c8e090fcb004afd3c0d2d781f370ee8c303f11769ed7fd12d3af964f1d91ee78f1b8915e2e68a0e26dc02162164e26fa2d1a701fc86f4dcd8ccad8b48a1b67bc55b5c51afc23ddf5f210fd2e8357e58a4da242933ad57f067e3025ff2bf5a70f106a8c8fd1741d3ad75
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	2	1.1147	\\x789c5d91d16ec3200c457fa5e2756b056912da7cc7dea6a972c04951093020dda6aaff3e404a9bedd197e37b6d7323e28ce242ba0d0993bd2079dd90e811b380bc6a785bc3811f86aaae8f508bc3d0b7fcc06a4a5bca452bd8b11d86dc1322f888f204317756b46ab7acdaeed91be5ddbee99afdaee1f50ba51da50547618d0c89653bc66a9e24ad26959b194d057eab784a9e71ce4c5604a441b3b7b05a660b8f20951993742352c1686c884a64fcfd233d3b6f7b8d532acdac7536b093d318b347f43326c53af89c733d800e582c8392452139e10bbc49090fcb085aff3c0d1d8490368e18e2030917e5dc7fd1cf26fb14f1d99ee64f1bc90512f68a1e465c030e2116e26fa235a71ec28a0cc2bac22d8b28a9d77ba55b5cd12cc2bddc5fa388ca9a25be9f955e25693b2e570867eba398cbbf3af0e906a8c9fd1748ecad79
1	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	3	1.1076	\\x789c5d90d16e83300c457fa5e2756b95500a94efd8db345526181a35245962ba4d55ff7d0e122ddba3af8fefb57dcbd419d5256b36591cdd05b3d74d4601310958e587aa2ca0aeea3e2f8a2314aaeedbb2aa652144292a552a792cfb3ecd448240d89d80d2642ef2722bf3ed5ebe89aad91f9ac37127ebfa458846881947e56c1799953b29aa9225a3479d86a5e002bf359dd893a6c42445012f9abcbf208cc9222074da0e2cddb24ec3605d24ad12fefec16d1f5c6b70e4d24ec62403377a83943c284cc88af3f039a5ba071371b68cba9b952c257092e584872581313f4f430f31f2c584911e48bc68efff8b61b2c967169fe3bc3f5fd42d9072570c30e01af00834137f139d3db510576454cecfdc7288eeccfa2efec515ed22dce7ff1b54a49d5de2db499b559271c3f285787681d4b46c7eff056c9dabc0
1	planted	cfc1c08f73737a61bd7186792bc91317b42e388a	lint	0	0	0.0359	\\x789c5d91d16ec3200c457fa5e2756d4592265df21d7b9ba68a8093a21260e0749baafefb0c52da6c8fbe1cdf6b9b1b93679017d66d98d116d976c33000a4ba6d7b3e287968a48243d51e7b2ecbe655ca4af6cdab6a44331c810f45997a228a80a04e025367c9cb665794bbaa78e3c7aeaabbbade57bc79e1bce33ce3209d559158bee755dd6e53faa45373c1a9806f8d27f2c43933a448417326ef2f11a6641140286d47926e4c69315a1751cb84bf7fd0b30fae37305169676392819bbc014c1e186620c579f139a77a102642b68c5a6585a5044ab294f0b04461cccfd3d08b18696384880f245eb4f7ffc530dbe493c5673bcd4f1ba90592ee0a418cb0063c08ccc4df44674fbd882b324ae733b72ca29559ef45b7b8825d847bbebf0189dad925be9fb5592519372e5788671750cef95fbd08740330ecfe0b0db5ae63
1	planted	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	0	0.0926	\\x789cad54ef6bdb3010fd5784bf34616d223bbf9ab00e064ba130d8c8fa6dde842cc989a82c7992dc3594fcefd3494eda8e8dc1a80209babc7bf7eee9a4c78ced04bbcb5628ebb4f4d939cabc1502f6cb65856bcea673c6c574b25c549815f34bc626ac9a5ff2399dd70b81ebbc801ce7a9f58213ea21b3c0c5fc222f2e26f92d5eac26b3d56c36caf3e91b8c571847b860467317b0788497c53c84946c2424e7386cc483f42470fa0e307988301a7402f74f6a1ba0b08272a9b721f4987149b7da382f19c0bf3e668d708e6e23fecb5e7bfab0b6d6d815ea74437d20e2e86c78062c2df53b40b99d6947ed3e8b423424e6055435aa6b74d8e94e2928da29f1b4f3c2c576e1970003a453cd76c642385fcea615ab5816e5bba8263b7c83aad6544a344f4ccc34ad121e20de7622444c4b7f74b0afa97222f6eb24ef12c979b44187f663bf40e9a952fb68464b9d131cac0de19a4a1537e0a1bb936d9bfe3ac4de014840fd89a687bc0cda4e432dd2f77bf442c091f02388997b6193e727402ba88f883ed257349a54c98f3eee9849ba8ecd4aae9ef71efcba17fa1838c40152827969f4b17cd549050cd9e7bddf198d2661e0467134958121c9d6a5be7a9555eaf566f369134eea78ec68005707b6236528177644aea3efb7103ac186a5be789555ea9ba635d6f7439d6a216f908ce1280c358687617da6b2d4b7963251517687064db82dc80a26b4472c8c0e52d4f9e1aad4085d07365466e3ced9b192d5b88d86829fe3639be3becd765f0687e1c2a0295e9c23a911a9a54ee343e06e0121eab5a02b148ead1e91adf02485486d4d43346dc400be86097e5adfffb1fe5fee648693dc3f69492a08497612f2a4ad2f76f2f40565247c9bc8de258efe4092fda7f4df33f322a187e11478108a5a4575b83861dc3be5d120fd1bbafdfb5b566af8bcd6786da846791aa3d05278a23176c07ffdfee6e3fa031a0850e0aef2617ccbc373e759175fc296da304c4265875f0569ef49
1	planted	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	0	1.1058	\\x789c5d91d16ec3200c457fa5e2756b45923669f21d7b9ba6ca01274525c080749baafefb0c52da6c8fbe1cdf6b9b1b13671417d66d5898ec05d9eb86458f9884b6edf920c5be1612f755dbf45c94f551884af4f551d6500f0df2a128534f88e023ca13c4d459f2b2de16e5b62ade78d35587eeb0df3555fdc279c779c651582303b1c5aee08723495a4d2a35179c0afc56f1449e714e4c5204d0a0c9fb0bfc942c3c82546624e9c6a482d1d8109548f8fb073d3b6f7b8d139566d63a19d8c9698cc923fa1949b10e3ee7540fa00366cba06456584aa02443090fcb085aff3c0d1d84401b470cf181848b72eebfe867937cb2f86ca7f96923b940c25ed1c3886bc021c44cfc4db4e6d4435891415897b9651125f57a2fbac515cd22dcf3fd358aa8ac59e2fb59e95592b6e3728570b63e8a39ffab034f3740cdeebffadcaecf
1	trial	adf9df02f6a8	lint	0	0	0.0429	\\x789c5d91dd6ec3200c855fa5e2766d457ebbe43976374d95034e8a4a8181d36daafaee03a4b4d92e7df87c8e6d6e4c9c509c59bf615a1962db0d238f986a44d916f550bc7663c5f150d46ddd00140394580931705e8e9c8fdd6bea09049e501e815267c9cb765794bbaa78e387be6afaa6d9776dfbc279cf79c65158234364f99ed765b74de917959a0b1e0bfc56748c9e3467262a02e29cc95b582d93854790ca4c51ba31a96032369012097fff88cfcedb41e3259666d63a19d88bd348c983fc8c51b10e3ee7548fa00366cba06456584af8026f62c2c39240eb9fa7a18310e2c684811e48382be7fe8b7e36c9278bcff6387fdc482e90b057f430e11a70089489bf89d61c07082b3208eb32b72ca2a45eef156f7145b308f77c7f8d8294354bfc302bbd4ad2765aae104ed69398f3bf3af0f106a8d9fd17ff9cadda
1	trial	adf9df02f6a8	unit	0	0	0.1629	\\x789c5d52cb6edb3010fc1581d7360229d972ac5b0fedb940722b0a81225716118a64f9486218fef77269c96973d30c6687b3b3ba10318378217d459251917cad48f400880164c776237b3c4e2d8503db75bb3de76ce40db4428c943613a5d3f1116742e43e821c78c4c98636dd036b1e5af64c0f7dbbeff75d4d0fec0ba53da5450ec21a19b296d6ac6b8e99d26a5138cc6806f0aee2903d63420dcb8ce039277a0bab255a78e0529953a62e442a7e3236442550feeb421608819f8afe5b08e0a3b2e6bbf7d6f7d50fae03542a54c6c62afa0468e6789c511c21e47767eb6a7726259441135612589d169391495a6380a4e103e1e46787be7fca1f7d5fb8494db178722366eb513b1e5ac9722fa4ec174a5c72fd8d79bc1d352c1ff6c22e4e43440966ce8c75fc4f423ce142a590a064ba9964f8c6bdc9fd9442d03272adcfa52dc7732572ed75e24adf417851ce1544afa515140e18ff6eb34afe277d32f8d6b096b015047833b989847d057f3bca5de080c7a25899f5456b86f1d6c7ca07616fb9b66595d4ffee9efb7a05b311d7f287691078f6edf931298d0ee4e739ced6546dcd58dd9423dbd3565a3e9c8f22954b3aee7365a0c9f52f7c52f6ae
1	trial	adf9df02f6a8	unit	0	1	0.1063	\\x789c85524d6f9c3010fd2bc8d726c8865d36e1d64372aed4deaa0a197b58ac18dbf547dad56aff7b3d06923697de98c79b376fdef84ac40ce285f415494645725791e801b006901d3b8cece1716a299cd8a13b1c3967236fa01562a4b499289d1e1fb02744ee23c88147ec6c68d3ddb3e6be65dfe8a96f8ffdb1ab9b63f389d29ed24207618d0c994b6b46bb36435a2d0a9b19cd05fc5671c89a3121876544f0ec13b57f71bfa084072e953967e84aa4e26763435402e9dfaf648110f8b9f03f87003e2a6b9ebcb7beaf9eb90e50a950191babe813a098e37146728490e7ced6d5ee428a298322ac38b03a2d265726698d069286f70a3b3f2af4fdd7fcd1f7059bd4148b263762b61eb9e3a9958c9e1829fb856297dc7ea01f6f470dcbbbbcb08bd31091829e33621dff99b09e70a112485032ad2277252793f32981a064e45a5f4a5a8ee74824669fe1892b5d0a5c31bc28e7d65fb7920a1207b4ff26b351fe057d32386bd842d80302bc99dc49c2be825f8ff24670c063616cc836d19a615cf3d8f020ecea6b5f5649fdf7ee39af57303b702b2f4c83c0b3e3f8ff5d05ed8d49699c40be5ce26c4dd5d68cd54d7904f6bc879a257c14a95cda719f23054d6e7f00e3e302c1
1	trial	adf9df02f6a8	smoke	0	0	1.1181	\\x789c5d91d16ec3200c457fa5e2756b05499bb6f98ebd4d53e58093a2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0b6b572c8eee82ec75c55240cc02a26ac4b61387635f73dc8b6db3dd01880e2aaca5ec38af7acefbe321f7c40421a13a41ca9d15af9ab5a8d6b578e3fbb6deb5bb66531ff90be72de70547e9ac8ac48a8d10074192d1a3cecd825381df3a9dc8334d99c98a041a347b7f4118b3454050da0e24dd98d23058179396197fffa0671f5c6770a4d24ec66403377a83297ba4302129cec3e794eb1e4cc46219b52a0acb09946429e16199c0989fa7a1871869e384313d9078d1deff17c364b34f119fed343f6da46648ba2b0618700978845488bf89ce9e3a880b324ae70b372fa29559ee45b7b8a29d857bb9bf4199b4b3737c3769b348326e98af10cf2e2439957ff510e80668d8fd17f1d7ae4c
1	trial	c3fc09ec0c55	lint	0	0	0.0491	\\x789c5d91d16ec2300c457f05f57580d2d202ed77ec6d9a909bb8102d4db2c4659b10ff3e2752a1dba36f8eefb59d5b212f283f8a6e55186da958af0a0a88a996bd3c944d39400bc76355f7a80ee5ae817a506d25e138f458e300fb7dea890481509d80526725aafda6ac36bbf2551cba5dd335cdb6addb17213a21328ed2591599155b51b7e53aa58f3a3597820bfcd674624f9a32c38a049e33797f411893454050da9e59ba154ac3d9ba485a26fced9d9f7d70bdc1914b3b19930cdce80d52f2a030212bcec3e794ea014cc46c19b5ca4a911238c972c2c392c0989fa7a187187963c2480f247e68efff8b61b2c9278bcf769e9f37523324dd15039c71097804cac4df44674f3dc40519a5f3999b17d1ca2cf7e25b5cd1cec23ddfdfa024edec1cdf4fda2c928c3bcf57881717484ef95f3d04be019ae2fe0bd4f1aec9
1	trial	c3fc09ec0c55	unit	0	0	0.0952	\\x789c5d52cb6edb3010fc1581d726062559b6ac5b0fcdb9407b2b0a6345ae2c2214c9f091d630fcefe5d25692e6a61dcecececeeac2c48ce2990d154b4645f650b1e811a916a3d8d75d3dc101fabed98e28f775dbc176928746403f8db8c509763bea09117c447984489d0d6f768f75f3d8d63ff97e68bba1db6d78db7ee17ce0bcd051582343e6f20d3f744d86b45a1435d73c17f857c563d68c8938754604649fa4fd07fc42121e412a73cad08549052763435482e8bf2e6cc110e054f85f43401f9535dfbcb77ea89e4007ac54a88c8d55f40949cc419c891c31e4b9b3751b7766c59421919e0c589d16930b93b4a6f949e37b458d9f0586e147fe188682e1e26291042366eb89dbf7e38ed75bc1ca7aa1b865d7df64c7db51e3f22e2fece23446a24ce43f43d6c14bfa08780c4aa69bca43c9c9e47c4a20a41941eb7349cb418e4452f6199e40e95250c8e15939777bba9654887824ff6f3277caffa04f86661def29ac0921dd4cae24615fd1df8ef2467008b130eec87da235c7f116c81d0fc2de7cadcb2aa93fee9e037b45b302d7f287691474f675fc98942605f6fd1c676baa7653d79ba61cd99ed6d0f2e57c14a99cd281cf91a166d77f8876f7cd
1	trial	c3fc09ec0c55	unit	0	1	0.1937	\\x789c8552cb6edb3010fc1581d72686285bb2ac5b0fc9b9407b2b0a6145ae2c2214c9f291d630fcefe5d276d2e6d29b76343b3b3bcb33130b8a1736542c1915d943c5a247a45a4c62cf5b3ec301fabed94d28f77cdbc26e968746403f4fb8c319ba8e7a42041f518e10a9b3a99bee91378f5bfeadde0fdb7668bb0d6ffb4f753dd475a1a3b04686ccad37fcb0dd6748ab555133af7381bf551cb3664cc4e11911907d92f62ff02b497804a9cc31436726151c8d0d5109a27f3fb315438063e17f0e017d54d63c796ffd503d830e58a950191babe813929883b8103962c87317eb36eec48a2943223d19b03aad261726694df393c6f78a1a3f0a0cc3d7fc310c05c3d5c52209462cd613b7efa7aee63bc1ca7aa1b865971f64c7db49e3fa2e2fecea3446a290e58c58073f13d533ed53f2084aa6abc84389c9e4784a1e241941eb5309cb414e4452f4199e41e95250c6e1453977fd7529a1107124fb6f3237cabfa04f86668db710ee01219d4cde49c2bea2bfdee48de0106261dc90db446bc6e99ac70d0fc25e7ddd975552ffbd7bceeb15cd1db89407a651d0d569fcffae42f6a6a4344d605f4e71b1a6da6e38df34e50dd8e33dd42ce1a348e5d20e7c8e1435bbfc011ebd03a1
1	trial	c3fc09ec0c55	smoke	0	0	1.155	\\x789c5d91dd6ec3200c855fa5e2766b15f2d736cfb1bb69aa1c705254020c48b7a9eabbcf20a5cd76e9c3e7736c7363e28ce2c2ba0d0b93bd207bddb0e81193207ab1e70d1fe008874359f728f7bc6aa01ee4b11470187aac7180b64d3d21828f284f1053675994ed9697db8abf15fbae6abaa6ddd59cbf144557141947618d0cc4f21d6f1a52b49a54eae50515f8ade2892ce39c90a408a03993f517f829397804a9cc48d28d4905a3b1212a91f0f70f7a76def61a272acdac7532b093d3189347f43392621d7ccea91e4007cc9641c9acb094404986121e9611b4fe791a3a0881168e18e2030917e5dc7fd1cf26f964f1d94ef3d346728184bda28711d780438899f89b68cda987b02283b02e73cb224aeaf55e748b2b9a45b8e7f36b145159b3c4f7b3d2ab246dc7e50ae16c7d1473fe56079e6e809add7f0126bdaef0
1	trial	de66f17f631c	lint	0	0	0.0431	\\x789c5d91dd6ec3200c855fa5e2766d45feb33cc7eea6a9728893a2126040ba4d55df7d06296db64b1f3e9f639b1b13671417d6ed98923ab0fd8e0587186bac306b440965d1b46359664d5e02cf058e6d598ffd98e5755b35d56b1d7b7c0017703841889d39cfeb43961f8aec8d375d51755573ac9af685f38ef384a3307af0c4f2232f8b6c1fd367199b334e057ecb7022cfb0248614013467f4fe0237470b8730483d9174638384491b1fa488f8fb073d5b677a8533957a512a1a98d92a0cd123b8054931163e97588fa03c264b2f87a4b09840499a121e960194fa791a5af09e360ee8c303f11769ed7fd12d3afa24f1d94ef3d346c30a09734507136e018b1012f137d1e8530f7e437a616ce2d645e4a0b67bd12daea857e19eeeaf500469f41adf2f526d929499d62bf8b371412ce95f2d38ba012a76ff05df67ad4f
1	trial	de66f17f631c	unit	0	0	0.1181	\\x789c5552cb6e02310cfc15946b0b4af649f98a1e7aab2ae4cd7a212224dbc44b8b10ff5e27b02dbd6526e319dbc945e83dea83d82cc4e40c89e785a0809830d6a85a5d4155b6eba1aa545b54200b8dc3ba6a866e5045b3aedbfaa54935912010f65ba05459c8a259aa6259aa37d96eca7a53b7aba66a9ea4dc4899e5a8bdeb236be54aa9b562ca9aa349c54a32c06f435bf6a4296b98d1c07d26ef2f08c76411107ae3764c5d446f60e77c24a393fcfd83afc7e03b8b47866eb23619f8e368919207850999f1237c4e090f602366cb68facc8894c0498e137e2d09ac3de7bc1162c49e8f05d303189b416a331ecc38ded0357591855bc248bf3677c97f324c2e6565f2af679e91a7ee6791f6270cb0c347c18840597167ee89de6d3b880fcaa8fdadaf7958d3dbc7d9795f27743371cd6f645193f16e8eef26639383783dd3debb45c94fb72ad2a6acdfcd4b8b7b1f484ff91b8c10786568c5f5072ed1b9bb
1	trial	de66f17f631c	smoke	0	0	1.1621	\\x789c5d91dd6ec3200c855fa5e2766b05697eda3cc7eea6a9728893a2126040ba4d55df7d06296db64b1f3e9f639b1b93679417d66e5898ec05d9eb86458f9804ac5034b28472df1c86b2144d51022f240e87b21eba4114f5a16aaa639d7a42041fb13f414c9d052feaad28b67bf1c69b765fb555b36b8ef50be72de71947694d1f88153b51178224ad26959a05a702bf553c91679c139314093468f2fe023f250b8fd02b33927463bd82d1d810954cf8fb073d3b6f3b8d139566d63a19d8c9698cc923fa1949b10e3ee7540fa00366cba0faacb094404986121e9611b4fe791a3a0881368e18e2030917e5dc7fd1cf26f964f1d94ef3d346fd02497b450f23ae01871033f137d19a5307614506695de6964554afd77bd12dae6816e19eefaf514665cd12dfcd4aaf92b41d972b84b3f551cef95f1d78ba016a76ff05cdefadbc
1	trial	77ea8273b047	lint	0	0	0.0829	\\x789c5d91d16ec3200c457fa5e2756d45d2346df21d7b9ba68a18274525c080749baafefb0c53da6c8fbe1cdf6b9b1b8333c285b52ba695896cbd62d123a6baeca1aa790f3547dec151745523cb2300747ddd375063035d55214f3d210a1f519e44cc9dbcac3745b9d915affcd0eef6edfeb0ad8be30be72dffc511ac918158bee5c7b259a7f451a5e68253815f2a9ec8334e99210504cd99bc3f851f93854721951948ba31a9c4606c880a12fef64ecfcedb4ee348a599b44e0676741a63f2887e4252ac131f53aa7ba10366cba06456584aa02443090fcb28b4fe7e1a3a11026d1c31c407122ecab9ffa29f4cf2c9e2b39de6a78de40c81bda217032e01872266e26fa235a74e840519c0bacccd8b28a9977bd12dae6866e19eefaf11a2b2668eef26a51749da0ef315c2d9fa0853fe57273cdd0035bbff002fb3aef5
1	trial	77ea8273b047	unit	0	0	0.1145	\\x789c5552cb6ec23010fc15e46b0b7242121e5fd1436f551539eb0d58183bb537b408f1ef5d1b42e9cd339e9dd95dfb22608f7010db99189d21f13a131410132e7ba81ad943235176b0565db5d1e51a00babee937d0e006baaa42996a22a940a85b45b95296cdbc28e7cbe25daeb6cb7a5baf16abba7a91722b6f7204ef7464ad5c1445553365cdd1a4e24232c01f432d7bd29835cc80e23e93f7b70ac764115069e3764c5d84366ae77c240349fef1c9d743f09dc52343375a9b0cfc71b048c983c288ccf8417d8d09f7ca46cc96d1e8cc8894c0498e131e96a4ac3de7bc41c5889a8f25d3bd323683d4663c9861b8a16bea220b5bc2480f9bbbe43f194697b232f9d733cfc853eb4904fe8441edf05930a0a2acb833f744efda4ec52765047feb6b1ad668fb3c3befeb846e22aef98d2c0219efa6f86e34363988b733edbd9b2df9e91665da94f5bb696971ef03c198bfc1a002af0cadb8fe02c1c0bb5b
1	trial	77ea8273b047	smoke	0	0	1.1103	\\x789c5d91d16ec3200c457fa5e2756b45d2346df21d7b9ba68a182745254081749baafefb0c53da6c8fbe1cdf6b9b1b8313c299b52b16467b46f6ba62d12326a1eca1aa790f3547dec141745523cb0300747ddd375063035d55214f3d210a1f511e45cc9dbcacd745b9de166f7cdf6e77ed6ebf698aea85f396ffe208d6c8406cb1290abe2549ab51a5e68253815f2a1ec9334e89490a081a34797f0a3f260b8f422a339074635289c1d8101524fcfd839e9db79dc6914a33699d0cece834c6e411fd84a458272e53aa7ba10366cba06456584aa02443090fcb28b4fe7e1a3a11026d1c31c40712cecab9ffa29f4cf2c9e2b39de6a78de40c81bda217032e01872266e26fa235c74e840519c0bacccd8b28a9977bd12dae6866e19eefaf11a2b2668eef26a51749da0ef315c2c9fa0853fe57273cdd0035bbff00fd95af4f
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	0	0.0343	\\x789c5d51cd6ec3200c7e952ad7b515216948f31cbb4d53e580dba25160e0749baabefb00296db603077ffe7e6c73abe419e54735ac2aa32d55eb55450131d7a364aadf0bb5ab3bc0638b23e770e44236b897b2ed51b4aade610359130902a13a00652567bcdbd47cd3d4af4c0c4d37d47c2b44ffc2d8c058a1a37456c5c4655bd6b4cd3aa75f74168baeddb63d13a2e9faf4b8483dfcd67448113415494224a4b17394744665c780a0b43d25e856290d27eb226999e96fefa9ed831b0d5e52692763b281bb7883943d284c9810e7e173caf5114cc46219b52a489513be20d894f0b02430e6e769e821c67400c2480f4afcd0deff07c364b34f019ff2347fda48cd24e9ae18e0844b8247a0c2f89be8ec6184b86046e97ce1cd8b6865967ba55b5cd1cec0bd7c874149dad9397e9cb4592419779aaf10cf2e909ce6c9efbfab82afc4
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	1	0.0378	\\x789c5d91dd6ec2300c855f05e57680d21fdad2e7d8dd342137312522242171d926c4bb2f8954e876e993cfe7d8ce9d89138a33eb574c2b436cbd62e411533d082ebb7d2b77450378ac71284b3896ada8702f44dd615bcb628715a49e40e009e501287596bc6c3645b9a98a77def655d317bb6dd7d46f9cf79c671c85353244966f79d576eb947e51a9b9e0b1c06f4587e8495366a22220ce99bc85d532597804a9cc18a53b930a4663032991f08fcff8ecbc1d345e626926ad9381bd388d943cc84f1815ebe03aa5fa083a60b60c4a6685a5842ff026263c2d09b4fe79193a08216e4c18e88984b372eebfe827937cb2f86a8ff3c78de40c097b430f232e01874099f89b68cd6180b02083b02e73f3224aeae55ef1163734b3f0c8f7d728485933c70f93d28b246dc7f90ae1643d8929ffab031f6f809a3d7e014f45ae7f
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	0	0.0968	\\x789cad524192db2010fc8a8a6b621542b224eb0b392495e4166fa9108c6c6a311031dac4b5e5bf876157b12fb98513d3f4740f0daf4c9d413db3a160ab33c83e160c1700aa27c5757fe8f4be6a25cc0d4c42c85974aa8683524d0f5da3ab3dd4927a22ca05418f12a95370d1ee2ab1ababefbc1bea76a89a920bf181f381f34c07e59d8e89cb4b7e68fb04597331d4dcb57529faba6f7ad1efdb6e9f8ee0b7c13139e09a3b12a2649a9a9c94b79a041790dab853825e9936f2e47c44a388fee3291d87c54f162ea974abb524e02fc10292062e2b24c407f973a57a963642968c46678491c32fb9b8e4f05712a5b5d7ec17648ca0d356247896c6e682c68ccf2684b7ea465364e2881031cb30da8df1ec4319aec3f02d6d862163700978cd6ff12fc66ce6c478ba9bdc65095c5647d366f07eeb9452ca4d6f24e55f609127782404909819efc8fbccde8d938c0fcca8fcdbcdb6b88cb68fe9a5c45fc06dc02dbfb90585c6bbcd7e5a8d2505f6e58a67ef8abaacaa52d0adada79764657974bbffb28eeeab74852872468571f4ed388f4777749f3fe50f79f60baa75cbeaf607232ceaec
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	1	0.0926	\\x789cad52c16edb300cfd1543d735862c2776e35fd861c5b6db5218b2442742654993e46e41917f1fa9364b2ebbcd27f2f9e9917ce41b5327502f6ca8d8ea4c660f15cb1180f24971fdb8eff5aee924cc5b988490b3e8550b7ba5b68fd06f75b38356d29b9465cca04799e9a5e0a2db3462d336df793fb4ddd0ecea6ddf7de27ce0bcd04179a7137279cdf7a243c89ac5d0e3866302bf4d1e5133af85838892d82769ff9271218908521b7744e88d69238fcea76c14d17f3ce3ef10fd6461c1d4add692805f82854c1a39ae80880ff2e74af92c6d8222998c2e08a30a58c96185bf92595a7b2ef5824c09348602e1591a5b126a33bd9810deb30b7551886386948b0ca3684c271fea701e866f180c43c16009f95cdcff17633633329e6f456eb204c6d551b705bc4d8d2ea16ffa4a52fe15a23cc23d2180cc85f1817cf4ecdd38c974c74ccabf4f76b5cb687bef1e3afe0aee0a5cca962da86cbcbb969f566349813d9df3c9bbaaad9ba61634b5f5b44956d707b7f92fdfc17d95ae1255f1a8328e0e8df3747007f7e57339c1938f59ade55e838cb85bb0ecf2076983e9f0
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	2	0.0975	\\x789cad52c192d3300cfd958cafd08ce3344d9b5fe00003dce84ec6b195d6b38e6d6c67a1b3d37f47f26e692fdcc8497a797e929ef4cad419d4331b2ab63a93d9c78ae50840f9a4b8de1f7add353b09f3162621e42c7ad5c241a9ed1efaad6e3a6825bd4959c60c7a94995e0a2e769b466cdae63bef877637345dddedf71f381f382f7450dee9845c5ef343df2164cd62e871c33181df268fa899d7c2414449ec93b47fc9b8904404a98d3b21f4cab49127e753368ae83f9ef077887eb2b060ea566b49c02fc142268d1c5740c407f973a57c963641914c4617845105ace4b0c25fc92cadbd947a41a6041a4381f02c8d2d09b5999e4d086fd995ba28c43143ca45865134a6b30f75b80cc3370c86a160b0847c29eeff8b319b19194ff722775902e3eaa8db02dea74697d0377d2329ff02519ee0911040e6c27847de7bf66e9c647a6026e5df26bbd965b47d740f1d7f017703ae65cb165436deddca4fabb1a4c0be5cf2d9bbaaad9ba61634b5f5b44956d747b7f92fdfd17d95ae1255f1a8328e0e8df3747447f7f95339c1b38f59ade55e838cb85bb0ecfa077e43e9f8
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	3	0.1098	\\x789cad524d73db2010fd2b1aae8d35801c7fe82ff4d04c935b9cd12058d94c105081927a32feefdd2551ed4b6fd569f7e9f1deee830fa64fa05f595bb1d9dbccee2a962700ea7bcdcd6ebf35f762a36058432fa51ae45637b0d77abd83edda887b68149d49594d194ca7329d945c6e5642ae1af1c4b76db3691b5137bbcd37ce5bce0b1d74f0262197d782ef7708393b5a3a2c3836f0dbe60e35f35c388868857392f6bb9a4692984019eb8f087d3063d5d18794ad26faf30bfe8e53e81d8cd8fad939120863749049234f332012a2fa35533f2897a048266b0ac2c8019d3c3afc95cccab973f18b2a2530584a8407655d6968ccf46a63fcec2e3445217619522e328caa2e9d42ace3b96d1fb168db82c118f3b9a4ff2fc6600764bc5c4daeb2044eb3a7690b78dd1a53c2dccc42d2e10d2675845b4204950be30bf99a39f8ae57e9869974f8dc6c89cb1a779b1e26fe067e012ee5961de86c835fecfbd93a52600fe77c0abe6a6a216a495bbb4037c9eafae057ffe53bf89fca57b22a1955d6e343e39ca7833ff81fdfcb133c8529eb79c9eaf207f1f6e819
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	0	1.096	\\x789c5d914b6ec3201086af1279db26026ce3c739baabaa680c13070503059cb68a72f78225276e977cfc8f19b815e28ce252f4bb224cf682c5ebae881e31834110d9768dac29073c5538300627d688123b21aa169b4ad21a4bc89e10c147944788d9c908e37bcaf6257d234d5ff29eb2435bf117427a4216390a6b64485a7a201d4f44ab49656fc3ab434569cd3ac22bdab475bac36f158fa921ced941121190c6ce4dc26a99033d8254664ce8564805a3b1212a91e5ef1fe9da793b689cd2d1cc5ae7003b398d3167443f6322d6c1e79ccf27d00197c8a0e4428adcf005dea486476404ad7f9e810e4248fb470cf1210917e5dc7fe867937316f8b4a7f9d3467215097b450f236e050e212e8abf8dd61c07081b6510d62dba751125f576aff41657342bb82fbfa1514465cd5a3fcc4a6f9ab41dd7570867eba398d7c9efbf080eafef
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	1	1.1217	\\x789c5d91d16ec3200c457fa5e2756b0549dab4f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0beb562c8eee82ec75c55240cc422fb9da1f5ab5153bc053837d55c1a96a658d07299b3db68d125bac21f7c40421a13a42ca9d15af766b51ad6bf1c6dbaede75a2d988ede185f38ef382a374564562c54654a225c9e851e766c1a9c06f9d8ee499a6cc6445020d9abda5332a5b0404a5ed40d28d290d8375316999f1f70f7af6c1f506472aed644c3670a33798b2470a1392e23c7c4eb93e8189582ca356456139e10b82a584876502637e9e861e62a48d13c6f440e2457bff5f0c93cd3e457cb6d3fcb4919a21e9ae1860c025e0115221fe263a7bec212ec8289d2fdcbc885666b917dde28a7616eee5fe0665d2cecef1fda4cd22c9b861be423cbb90e454fed543a01ba061f75f239faedd
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	2	1.1407	\\x789c5d91d16ec3200c457fa5e2756b0549dab4f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0beb562c8eee82ec75c55240cc422fb9da1f5ab5153bc053837d55c1a96a658d07299b3db68d125bac21f7c40421a13a42ca9d15af766b51ad6bf1c6dbaede75a2d9886dfbc279c779c1513aab22b162231ade9264f4a873b3e054e0b74e47f24c5366b2228106cdded219952d0282d27620e9c69486c1ba98b4ccf8fb073dfbe07a8323957632261bb8d11b4cd923850949711e3ea75c9fc0442c9651aba2b09cf005c152c2c33281313f4f430f31d2c609637a20f1a2bdff2f86c9669f223edb697eda48cd9074570c30e012f008a9107f139d3df610176494ce176e5e442bb3dc8b6e71453b0bf7727f83326967e7f87ed2669164dc305f219e5d48722affea21d00dd0b0fb2f21bcaedc
2	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	3	1.109	\\x789c5d90dd6ec2300c855f05f576032529bf7d8edd4d1372135322d2244b5cb609f1ee732a15ba5dfaf8f339b66f953ea3be54cda2ca7db860f5baa8282116a1d5c2ec0f3bb3915bc0d31a5ba5e0a476bac683d6eb3deed6466eb08632930912a13902954925d47629d5b2966f62d7d4dba696ab8d522f4234428c38eae04d6656aea438b0e26c6fcbac145ce0b7a5235bd25090a268e03d8bf517a4be382404637dc7d2ad32163a1f32595df0f70f6ec7145a873d977e70ae18843e3aa4e2416940564284cfa1d427701947cb6ccda8542581933c273c2c099cfb791a46c8990f26ccf440f2c5c6f85f4c832f3ea3f81ce7fdf92233413a5c314187732022d048fc4d0cfed8429e9159873872d321d6b8f95dfc8b2bfa49b88fef77a8c9063fc5b78375b32417bae90bf91c12e961dafcfe0bae66ace4
2	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	0	0.0329	\\x789c5d91d16ec3200c457fa5e2756d45689326f98ebd4d5345c169d1083070ba4d55ff7d06296db6475f8eefb5cd8da90ba80fd6af98350ed97ac53002e4ba164d07d0d4ad18f6621043dbb4b21e0e5da3dbbae57ce0d0d64d7b68734f421911f45162ee145c349b4a6c76d52b3ff4bba6afea6db7ef5e38ef392f3828ef7422966ff94e74eb9c3e9adc5c712ae0dbe0913c712a0c294ad29cd9fb4bc6315b4490dab8334937a68d3c3b9fd0a88cbfbdd37388fe6461a4d24dd666033f060b983d304e408a0ff273caf5206d8262998c2e0acb0994e428e16189d2da9fa7619029d1c608091f48fa3021fc17e3e4b24f119fed343f6da46748f92b4479862510406221fe267a773cc9b42093f2a170f32246dbe55e748b2bb859b897fb5b5068bc9be34f93b18b24ebcff315d2c5475453f9d72023dd002cbbff026407ad14
2	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	0	0.0933	\\x789cad54616bdb3010fd2bc25f9ab0d6919d3a71c23a182c85c26023ebb779138a2c27a2b2e44972d750f2dfa7939cb41d1b835105127479f7eeddd3498f09db7176972c51d22be192739438c339ec8b7cb6e07c5694797399377953ce4a5a34f3c5ac2e8b12e306f3b29895f31272aca3c6f19a50079939ce6717597e31cd6ef17c399d2db3229d5f666f305e621ce09c69555b8fc5295e4ca73e24452b2039c37ec31f84239ed3f580c97c8451af13b87f52d30285e1b4166aeb438f492de85669eb0403f8d7c7a4e5d6d26dc07fd92b471f56c668b344bd6aa9f344353a1b9f014b47dd0e5076a7bbb4db27418882c42c87aa5af6adf23bd54b09457bc99f768edbd02efc12608074aad84e1b08678be272c3362c09f26d50931cbe4155a33792b74f4c4cb79de40e20cef4dc4774477ff4b06fa8b43cf46b45dd4792f36083f2ed877e81d25129f7c18c8e5acb6bb0d6871b2a64d88087f64e745dfceb107a072001f5279a01f232687a05b5c8d0efd10b0e47521f414cdf73133d3f013a4e5d400c91a1a2566413fd18e296e9a8ebd8aca8e5f3debd5ff75c1d03873040923327b43a96dff4420243f279ef765aa1699a65691ece53c39024ab4a5dbdcaaad46abdfeb4f627753c763482ab03db546a5a739392ebe0fb2d844eb071a52e5e6555eaa6edb471c350c75ac8692442380843adaefdb03e5359a95b4319df50768746adbf2dc870c69543cc8f0e92d4baf1b252085d7b36542593de9a89149b49170c053f27c73627439bddbef20ec3854197787e8e8442a4112a8e0f81bb058468d082ae903fb626255bee480c91c6e89628daf2117c8d23fcb4beff63fdbfdc6981a3dc3f69892a08897612f2a46d2876f2f40565207c1bc9de458ee140a2fda7f4df33b33ca2c7fe146a2f1475922a7f71fcb8f7d2a151fcd777fbf7b7ac52f079adf15a5385b23846be25ff44636c81fffafdcdc7d50734e2a0c05e65e3f096fbe7ceb13ebc841d357e98b84c0ebf00d08dedf4
2	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	0	1.1173	\\x789c5d91d16ec3200c457f65e2756b459225a5f98ebd4d53e58293a2126040ba4d55ff7d06296db6475f8eefb5cd95c913ca33eb9f589cdc19d9cb134b01310b6ddded11bb56d4c36b3dd483e804b4c36edf29d10ace078ea2edc44ee49e982024540748b9b3e675b7a9ea4d53bdf15ddf747dd56e9bb679e6bce7bce0289d5591d86a5b55bb8624a3279d9b2b4e057eeb7420cf3467262b1268d0ecfd0561ca160141693b9274654ac3685d4c5a66fcfd839e7d70478313957636261bb8c91b4cd923851949711e3ee75c0f602216cba85551584ea0244b0977cb04c6fc3c0c3dc4481b278ce98ec4b3f6febf18669b7d8af868a7f96923b540d25d30c0886bc023a442fc4d74f67084b822a374be70cb225a99f55e748b0bda45b895fb1b94493bbbc41f676d5649c68dcb15e2c98524e7f2af1e02dd000dbbfd023458ad70
2	trial	c3fc09ec0c55	lint	0	0	0.0711	\\x789c5d91d16ec3200c457fa5e2756d05444a9a7ec7dea6a972c04dd1083020dda6aaff3e839436dba32fc7f7dae6c6d405d5073b6e98352eb3ed86e58858ea433ff4b26f049cb5ecda0e7bd47cc0f3a169b5ea7baeb0e320508ad29332c48cfa04b9744a2edb9d90bb46bcf2eed8b44729f76dc35f383f725e7154dee9442cdff34e886d499f4c69169c0afc36f9449e79ae0c290a68cee2fd05712a1611411b37927463dac0e87cca4615fced9d9e43f483c5894a375b5b0cfc142ce6e291e38ca4f8009f73a9cf601356cb6474555849a02447090fcb0cd6fe3c0d03a4441b674cf981a40f13c27f31ceaef854f1d94ef3d3467a8194bf628411d74040c895f89be8dd6980b42293f2a172cb2246dbf55e748b2bba45b8d7fb5b54d978b7c40fb3b1ab24ebc7e50ae9e2635673fdd700916e8096dd7f014000adfe
2	trial	c3fc09ec0c55	unit	0	0	0.1691	\\x789c5d524d6f9c3010fd2bc8d726c8860a166e3db4e748e9adaa90b167172bc676fd9176b5daff5e8f8124ed8d797ef3e6cd1b6e442c205ec858916454240f15891e00ebd3300fcdd0327e964ddff53080a4339c4f6d27c53050013de50c1a863d21721f414e3c6267439bee91358f2dfb4efbb1edc6a6a9fb8e7ea274a4b4d041582343e6d29a7503cb9056abc2664673017f549cb2664cc8c167c1b34fd4fecdfd8a121eb854e692a11b918a5f8c0d5109a4ffb8911542e097c2ff1202f8a8acf9eabdf563f58deb00950a95b1b18a3e018a391e1724470879ee625dedaea498322872420356a7d5e4c224ad717ed2f05e61e3ff02e3f89c3fc6b160b0ba5824b9118bf525dfd3dc51f65990b25e286ec9fd27daf176d6b0becb0bbb3a0d112967f49f21ebf8aff411f010944c9bca43c9c9e47c4a20a819b9d6d79296e3391289d967f8cc952e05861c5e9473dbd3bda482c409fdbfc9ec947f419f0cce9af6148e84006f260f92b0afe0b7a3bc111cf058183bb24fb4669ab740763c08bbf93a9655527fdc3d07f60ae600eee50fd320f0ecc7f839298d0ae4e91a176baab666ac6eca91ede5082d5fce4791ca291df73932d0e4fe177b13f71b
2	trial	c3fc09ec0c55	unit	0	1	0.0926	\\x789c8552cb8ed43010fc95c8577623db593293dc38c019096e088d1cbb6762ad631b3f1646a3f977dc4eb20b5cb8a52bd5d5d5d5be1139837c266343b2d5893c34240500ac8fc334f0a163e2acf8a13fc0008a4e703e76bd92c340251ca860c019f6c42442027512093b39e5fd23e38f1dfb4a0f63d78f9cb7c3d3fb77948e94563a4867552c5cdad281f705327ad1d8cc6829e0974ea7a29932725841a4283e51fba7080b4a04104adb4b816e446971b12e262d91feed461688515c2aff438c109276f663082e8ccd276122343a36d6a526850c28e6459a919c2096b9b3f3adbf926acaa2c8110d3893175b0a9b8dc1f9d9c05b858dff0a8ce397f2318e1583c5a72a29ac9c5da8f91ea79eb22749ea7ab1ba25f7ef6827b8c9c0f2262fdde20d24a4a0e582382f7e64accfb84fcd236a955791871a932df1d43c50320963ae352c2f4a220aa32ff05968530bcc383e6befd75ff71a0a124f68ff5566a3fc0d866c71d6690b610f08f0646a2749f70261bdc92bc1834895b121db44674fd39ac78647e9565ffbb25a993f772f79bd80dd817b7d6006245e1dc7ffef2a686fcadae004f2f99a66679bae65ace5f50db8cb1e6a910849e67a692f4289140cb9ff06e83602e8
2	trial	c3fc09ec0c55	smoke	0	0	1.1262	\\x789c5d91d16ec3200c457fa5e2756b05444a9a7ec7dea6a972c04d51093020dda6aaff3e839436dba32fc7f7dae6c6d419d5851d362c4dfe82ec75c372442cc2be1f7ad937024e5a766d873d6a3ee069dfb45af53d57d871102845e9491962467d845c3a2597ed56c86d23de787768da836c76bce52f9c1f38af382aef742256ec846c2549d64ca6340b4e057e9b7c24cf3c17a6280a68d0e2fd05712a1611411b37927463dac0e87cca4615fcfd839e43f483c5894a375b5b0cfc142ce6e291e38ca4f8009f73a94f601356cb6474555849a02447090fcb0cd6fe3c0d03a4441b674cf981a48b09e1bf1867577caaf86ca7f96923bd40ca5f31c2886b2020e44afc4df4ee38405a9149f950b96511a3ed7a2fbac515dd22dcebfd2daa6cbc5be287d9d85592f5e3728574f631abb9fe6b80483740cbeebf2745ae67
2	trial	de66f17f631c	lint	0	0	0.0407	\\x789c5d91d16ec3200c457fa5e2756d05699634f98ebd4d53e5809ba25260e0749baafefb00296db6475f8eefb5cd8dc913ca33eb57cc684b6cbd62141073ddc1d08a57d10d55c715d678548d0218a4aaba9aef391747b907c1ebdc130902a13a00e5ce8a57cd46549b9d78e36dbf6bfaaada36bbf685f39ef382a37456c5c4f22daf79bbcee9179d9b054f057e6b3a244f9a0a93140969ceec2d9d51d92220286dc724dd98d2305a1749cb8cbf7fa4671fdc60f0924a3b19930ddcc51ba4ec4161c2a4380f9f53ae8f602216cba85551584ef8826053c2c392c0989fa7a18718d3c684911e483c6befff8b61b2d9a788cff6347fda48cd9074570c30e212f0085488bf89ce1e06880b324ae70b372fa29559ee956e71453b0bf7727f8392b4b373fc3069b348326e9caf104f2e909ccabf7a08e90668d8fd175047adff
2	trial	de66f17f631c	unit	0	0	0.1343	\\x789c5552416ec23010fc0af2b505d90e858657f4d05b55a18dbd8085b1537b438b107fefda104a6f99c9ecccec2667617668f66235114370249e27821262c12d744bf5a2da4eb7d2e21c377661013a63753b97af52aa8d790525e76526132442bb062a935aeac554e969a3dee572d52c565acf9672f924e54aca2a471383cdac9533d5cc1ba6bc3bb832ac2403fc71b4664f1aaa861903dcb3789be86db14808d6852d5367611d6c43cce44c917f7cf2eb3ec5cee3816118bc2f06f1d07ba4e241694066620f5f43c11bf019ab6576b632a2247c430a9c70b724f0fe54f37ac8192d3f6aa637e07c05a566debbbebfa24b6951856bc24c779b9be43f998650b22af9d79977e4aded2832f18809b6f828e811a82a6ecc2d31867507f941994dbcf61a9775d63feecef73a6218894bfd461e0db918c6f86e70be3888b713ed62983433a566ba5ccac7ed78b4bc8b89cc507f831e129f0cbdb8fc02be48ba6a
2	trial	de66f17f631c	smoke	0	0	1.1076	\\x789c5d91d16ec3200c457f65e2756b05b44b9b7cc7dea6a972c04d51093020dda6aaff3e839436dba32fc7f7dae6cad409d599754f2c8dfe8cece589e588588416fa9d78156d2f5bae718b47dd68805e69d96ef99e7371547b107c5b7a528698511f20974ec965b31272b5116f7cd76d9a4ecaf5be699f39ef38af382aef742256ac05df352459339ad22c3815f86df2813cf35498a228a0418bf717c4b15844046ddc40d295690383f3291b55f0f70f7a0ed1f716472add646d31f063b0988b478e1392e2037c4ea53e824d582d93d155612581921c25dc2d3358fbf3300c90126d9c31e53b92ce2684ff629c5cf1a9e2a39de6a78df40c297fc108032e8180902bf137d1bb430f694126e543e5e6458cb6cbbde8161774b370abf7b7a8b2f16e8eef27631749d60ff315d2c9c7aca6faaf0122dd002dbbfd02695fae87
2	trial	adf9df02f6a8	lint	0	0	0.0346	\\x789c5d91dd6ec3200c855fa5e2766d457e9be63976374d95036e8a468001e936557df719a4b4d92e7df87c8e6d6e4c5c507cb07ec3b432916d372c7ac45463832d14359c2b59f2e288d87430c80e8a6377a860682ae8ce50b74dea09117c447982983a4b5eb6bba2dc55c52b3ff455db97f59e17cd0be73de71947618d0cc4f23dafea769bd227959a0b4e057eab7822cf38678614013467f2fe023f250b8f20951949ba31a9603436442512fef64ecfcedb41e344a599b54e0676721a63f2887e4652ac83cf39d567d001b36550322b2c255092a184876504ad7f9e860e42a08d2386f840c28772eebfe867937cb2f86ca7f96923b940c25ed1c3886bc021c44cfc4db4e634405891415897b9651125f57a2fbac515cd22dcf3fd358aa8ac59e28759e95592b6e3728570b13e8a39ffab034f3740cdeebf89dcae20
2	trial	adf9df02f6a8	unit	0	0	0.0915	\\x789c5d52cb6edb3010fc1581d7260229f9a95b0fed39407b2b0a6145ae6c2214a9f091d630fcefe5d292d3f6a619cc0e67677565f28cf29575154b5647f654b1e81109e31677203630b6aae1e288b83dc0a00e208e877d0bc3b685c3089bdd966642041f51f51069b2e1cdee5934cfadf8cef75dbbeb9a4dcdf7c74f9c779c17394a6755c85a5ef3a3d866cae849d3b0e019e06f1dfbec191369446624e49ce4fd0bfc44161e41697bcad495290d27eb42d492e43fae6cc210e054f49f43401fb5b35fbc77beabbe820958e9505917abe81392d90cf14ce28821bf7b76733d5f580965c9449404cea4c966649331142019fc4034f9bf43d77dcb1f5d57b8518fb178829567e7493bec5b25f85eb0b25f2871d9ed27e5f16e30387dd84b37cd062349287366dc0c6f89f0480b95428256e96ef2547ab2b99f5208594630e652da9a2157a2965e47d0e601c2ab9ee782f8adb442c29ee23f6c16c9bfa44f96deea9712d682906ea6569174efe8ef477908668458140bb3bce86c3fdcfb58f820dd3dd7baac56e6efdd735fef6857e256fe308392cebe3e3f246dc881bd5ce2d9d9aaad85a89b7264775a4bcb87f351a672c9197cae0c0dbbfd0180bcf709
2	trial	adf9df02f6a8	unit	0	1	0.0865	\\x789c8552cb6edb3010fc1581d7260629597ee8d643722ed0de8ac258912b8b0845aa7ca4350cff7bb99495b4b9f4a61dcdcececef2cae488f28575154b5647f650b1e811a9c6167720b63034aae6e288d81ea0570710c7c3be81be6de030c076d7524f88e023aa1344eaac79bd7b14f56323bef17dd7ecba7abb11c7e613e71de7858ed2591532976ff861d766c8e84953b3e0b9c0df3a9eb2664cc4111991907d92f62ff013497804a5ed394357a6349cad0b514ba27fbfb209438073e17f0e017dd4ce3e79ef7c573d830958e9505917abe81392d80c712472c490e78e6edecc17564c591211c5813369b2b9b2c91832900cbe57d4f951a1ebbee68fae2bd8a0875834c1cad179e2f6fb4609be17acec178a5d76fb417ebceb0d4eeff2d24db3c14814f29c1137c3cf44f5400b954082566911792839d99c4f0984242318732969cd902351947d8607d0a614b46278d1f3bcfcba9554887822fb6f3277cabfa04f96669dee21ac0121dd4cad24e95ed12f477923cc08b130eec87da2b3a77ec9e38e07e9165febb25a99bf77cf79bda25d815b796106259d9dc6ffef2a64af4fdad004f6e5124767ab6623c4a62e8fc09dd750b3848f32954bcfe073a468d8ed0fd354030f
2	trial	adf9df02f6a8	smoke	0	0	1.1147	\\x789c5d91dd6ec3200c855fa5caedd60af2d734cfb1bb69aa1c705354020c48b7a9eabbcf20a5cd76e9c3e7736c732bc419c5a5e8374598ec058bd74d113d6212b0c116780da74a968c1f109b0e06d9013f74fb0a86a682ee0475dba49e10c147944788a9b36465bbe5e5b6e26f6cdf576d5fd6bb8a952f8cf58c651c85353210cb779cd77b92b49a546ae68c0afc56f1489e714e4c5204d0a0c9fb0bfc942c3c82546624e9564805a3b1212a91f0f70f7a76de0e1a272acdac7532b093d3189347f43392621d7ccea93e810e982d83925929520225194a785846d0fae769e82004da3862880f245c9473ff453f9be493c5673bcd4f1bc90512f68a1e465c030e2166e26fa235c701c28a0cc2bacc2d8b28a9d77bd12dae6816e19eefaf514465cd123fcc4aaf92b41d972b84b3f551ccf95f1d78ba01eae2fe0b6f94ae88
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	0	0.0328	\\x789c5d91d16ec2300c457f05f57580d216dad2efd8db34213731255a48b2c4659b10ff3e2752a1dba36f8eefb59d5b21cf283f8a7e55186da958af0a0a88a91ea450dda155fbb2013ced70a82a3855adacf120e5aec376a7ca3dd6907a2241205447a0d45989aad994d5a62e5f45dbd74d5fb6dba6e95e84e885c8384a675564566c455d75eb947ed1a9b96e046b2ce0b7a623fbd294395624f0acc95f3aa3924d4050da8e2cdd0aa561b42e9296097f7be7671fdc60f0c2a59d8c4906eee20d52f2a030212bcec3e794ea139888d9326a959522257c41b09cf0b02430e6e769e82146de9a30d203891fdafbff62986cf2c9e2b39de7e78dd40c4977c500232e018f4099f89be8ec7180b820a3743e73f3225a99e55e7c8b2bda59b8e73f3028493b3bc70f93368b24e3c6f90af1ec02c9699efcfe0b1d92ad6e
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	1	0.0338	\\x789c5d91dd6ec2300c855f05f57680d21f28f43976374dc84d4c89962659e2b24d88779f13a9d0edd2279fcfb19d5b212f283f8a6e55186da958af0a0a88a9eea5508763ab76e51ef0dc605f5570ae5a59e351cae6806da3ca1dd6907a2241205427a0d459896abf29ab4d5dbe8ab6abf75d25b6bb43f322442744c6513aab22b3622beafab04ee9a34ecda5e002bf359dd893a6ccb02281e74cde5f10c664111094b6034bb7426918ac8ba465c2dfdef9d907d71b1cb9b49331c9c08dde20250f0a13b2e23c7c4ea93e8389982da3565929520227594e78581218f3f334f410236f4c18e981c40fedfd7f314c36f964f1d9cef3f3466a86a4bb628001978047a04cfc4d74f6d4435c90513a9fb97911adcc722fbec515ed2cdcf3fd0d4ad2cecef1fda4cd22c9b861be42bcb84072caffea21f00dd014f75f5f4fae8b
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	0	0.0863	\\x789cad92c18edb2010865fc5e2dac6c238711cbf420faddade9a9585619ca02540016f1badf2ee9d61d74d2ebdd527e6f3cf3fc30faf4c9d413db3a1628b33997dac588e00544f8aebfeb0d7bba693306f611242ce62af5a3828b5ed61bfd5cd0e5a497b529631831e65a69d828b6ed3884ddb7ce7fba1ed86a6affbdde103e703e7450eca3b9d50cb6bde772d226b2e8636b71d4786007e9b3ca26f5e8a0e8992382bf92b6f35d94490dab813a257a68d3c399fb25124fff184bf43f493850b966eb1960cfc2558c8e491e302487c903f17aa67691314cb6474218c3afc92d16187bf96595a7b2dfd824c09342e05e2591a5b0a1a333d9b10deaa1b4d51846386948b0da3d598ce3ed4e13a0cdf70310c85c125e46bb9817f296633a3e2e9dee46e4b302e8ea62df07e6a4c0973d3ab48f91788f2048f82003217c53b799fd9bb7192e94199947f3bd91a97d1f6313d4cfc05dc0a6ee5a62da86cbc5bdb4f8bb1e4c0be5cf3d9bbaaad9ba616746aebe926595d1fdde6bf7c47f755ba4a5425a3ca387a6c9ca7a33bbacf9fca333cfb98d5b26675fb035f95e8d3
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	1	0.0939	\\x789cad52c16edb300cfd1543d72d862ca749e35fd861c3b6db5204b4442742654993e46e41917f1fa9364b2ebbcd27f2f9e9917ce4abd027d4cf6268c4e26d111f1b511222e7a396e671b7350fdd06705ae3a8144c6aab7bdc69bd7ec4edda740fd803bfc90552417380c22f95549b55a7567df75d6e877e3328d92ad57f907290b2d251076f3271652b77fd8e206767cb8f3b4909feb6e5409a65a91c4234509facfd0bd2cc1209c1587f24e855180b471f72b19ae93f9ee8774c61743853ea17e75820ccd161618d9216242444f8b9703e81cb5825b33515115c812a79aaf057b28073e75a2f42ce682854044f605d4db8cdfc6c637ccb2edc45251e0ae652650447877c0ab18de761f846c130540ce758ced5fd7f31263b11e3e956e426cb605a3c775bc1dbd4e412f966ae241d5e30c111ef0911a154c63bf2de73f08711f21d33ebf036d9d52e6bdcbd7be4f80bfa2b70a95b76a88b0dfe5a7e5cac6305f1e55c4ec1377ddb75ade2a95de04d8ab6ddfbd57ff9f6fe2bf84635d5a3c67a3e3429f3deeffde74ff5044f2115bdd47b8d9068b7e8c4e50f4e9ce9e6
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	2	0.0894	\\x789cad52cb72db300cfc150daf8d3514e5f8a15fe8a199b6b73aa38148c8e6842259914aebc9f8df0b3071ed4b6fd509582d17c0026f429f50bf88ae128bb7593c5422cf889c0f5a9add7e6b1e9b0de0b8c6412918d556b7b8d77abdc3edda348fd802bf4919e68ca687cc2f95549b55a3566df35d6ebb76d32959b76aff49ca4eca42471dbc49c495b5dcedd704393b597edc484af0b7cd3d69e6a57008d1407db2f62f98279698118cf54782de84b170f42165ab99fee3997ec7390c0e274afde21c0b84293accac91e7050909117e2e9c8fe01216c9644d410457a04a9e2afc95cce0dcb9d48b90121a0a15c1235857126e33bdd818dfb30b7751887dc6948b8ce0a84fa710eb78eeba6f14745dc1708af95cdcff1763b423319e6f456eb20cce8be76e0b789b9a5c22dfcc95a4c32bce70c47b4244c885f1817cf41c7c3f40ba63261dde27bbda658dbb778f1c7f457f052e65cb0e75b6c15fcb0f8b75ac209ecef9147cd5d64d532b9eda05dea4a8eb835ffd97efe0bf82af54553caaace74393321dfcc17ff95c4ef014e6ac9772af1166da2d3a71f903611ee9ed
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	3	0.0907	\\x789cad52c172db2010fd150dd7c61a846c2bd62ff4d04cdb5b9dd12058d94c105040693d19ff7b774954fbd25b75da7d7abcb7fbe08da933a817d6576c7126b3878ae50840fda8b87e3c747ad7ec254c5b18859093e8540b07a5b68fd06d75b38356d2999465cca00799e9a4e062bf69c4a66dbef3ae6ff77d2beafd61f789f39ef34207e59d4ec8e5353ff00e216b6643871b8e0dfc367940cdbc140e224ae29ca4fd4bc6992422486ddc09a137a68d3c399fb25144fff18cbf43f4a385195bb7584b027e0e163269e4b800223ec89f0bf593b4098a6432ba208c1cd0c9a1c35fc92cadbd14bf2053028da5407892c69686c64c2f2684f7ee4a5314e29021e522c3a81ad2d9873a5cfafe1b167d5f309843be94f4ffc598cc848ce79bc94d96c0b8389ab680b7ad3125cc4daf24e55f21ca13dc1302c85c181fc8c7ccde0da34c77cca4fcfb666b5c46dbfbf430f157702b702db76c4165e3dd6a3f2ec692027bbae4b377555b374d2d686bebe926595d1fdde6bf7c47f755ba4a5425a3ca387a689ca7a33bba2f9fcb133cfb98d5b26675fd03f777e81b
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	0	1.0958	\\x789c5d91d16ec3200c457fa5e2756b05499bb4f98ebd4d53e5809ba2126060ba4d55ff7d10296db6470ec7d736dc983ca3bcb06ec5e2e82ec85e578c026201bde46a7f68d54e3480a72df65505a7aa95351ea4dceeb1dd2ab1c31a4a4d240884ea08542a2b5e356b51ad6bf1c6dbae6e3ad16eda5abc70de713ee9289d5531bb62c30fbb7d46468fba14d70de71b9e017e6b3ae65c4ac52b44421eb6e44b67548909084adb21a31b531a06eb226959f4f78f7ced83eb0d8ef968933125c08dde20950c0a0933711e3e53399fc0449c22a3561361a5c317049b3b3c22098cf979067a88316f4d18e9a1c48bf6fe3f0cc9969c093ecbf3fc7923354bd25d31c0804bc123d064fcede8ecb187b830a3747ef2e645b432cbbdf25b5cd1cee03efd814149dad9b97d9fb45974326e985f219e5d2099e6c9efbf0364add7
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	1	1.0919	\\x789c5d91d16ec3200c457fa5e2756b0549db34f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0beb562c8eee82ec75c55240cc422fb93ab48dda893de0698b7d55c1a96a648dad94db03365b25765843ee890942427584943b2b5eedd7a25ad7e28d375dbdefc461d336bb17ce3bce0b8ed2591589151bde8a9624a3479d9b05a702bf753a92679a329315093468f6fe8230668b80a0b41d48ba31a561b02e262d33fefe41cf3eb8dee048a59d8cc9066ef40653f6486142529c87cf29d72730118b65d4aa282c275092a584876502637e9e861e62a48d13c6f440e2457bff5f0c93cd3e457cb6d3fcb4919a21e9ae1860c025e0115221fe263a7bec212ec8289d2fdcbc885666b917dde28a7616eee5fe0665d2cecef1fda4cd22c9b861be423cbb90e454fed543a01ba061f75f6339af04
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	2	1.0964	\\x789c5d91dd6ec3200c855fa5e2766b457e9a34798edd4d53e5809ba2126040ba4d55df7d06296db64b1f3e9f639b1b13671417d66f5898ec05d9eb86458f9884417079e85ab92f1ac0538d4359c2a96c45859d10f501db5a167bac20f584083ea23c424c9d252f9b6d516eabe28db77dd5f4c561d7b5ed0be73de71947618d0cc4163bde3535495a4d2a35179c0afc56f1489e714e4c5204d0a0c9fb0bfc942c3c82546624e9c6a482d1d8109548f8fb073d3b6f078d139566d63a19d8c9698cc923fa1949b10e3ee7549f4007cc9641c9acb094404986121e9611b4fe791a3a0881368e18e2030917e5dc7fd1cf26f964f1d94ef3d346728184bda28711d780438899f89b68cd7180b02283b02e73cb224aeaf55e748b2b9a45b8e7fb6b145159b3c40fb3d2ab246dc7e50ae16c7d1473fe57079e6e809add7f0166d6af06
3	baseline	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	3	1.1008	\\x789c5d90dd6ec2300c855f05f57603a53fd0d2e7d8dd342137714b449a6489cb3621de7d4ea542b74b1f7f3ec7f62d93679497acdd64717417cc5e371905c4247452a8e658ab7d7e00ec2bec8a02faa296251ea5ac1aac2b95efb18434130902a13a01a5c94214876d5e6ccbfc4dd46d7968cb62d788ea458856881947e9ac8acce6bb5c888625a3479d8673c1057e6b3ab1274d89498a045e34797f411893454050da0e2cdd32a561b02e9296097fffe0b60fae33387269276392811bbd414a1e142664c579f89c52dd8389385b46ad66254b099c6439e1614960cccfd3d0438c7c3161a407122fdafbff62986cf299c5e738efcf17a90592ee8a01065c031e8166e26fa2b3a70ee28a8cd2f9995b0ed1caacefe25f5cd12ec27dfebf4149dad925be9bb4592519372c5f886717484ecbe6f75f282cad17
3	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	lint	0	0	0.101	\\x789c5d91d16ec3200c457fa5e2756d056996a4f98ebd4d53e510274525c0c0e93655fdf70152da6c8fbe1cdf6b9b1b93679417d66e985686d876c3c823a61aebe2b5ae4a68ea6628caf208a56c86aeaa1b51725ef15a56521cab61483d81c013f627a0d459f0a2da896277106fbc6e0f555b887d511f5f386f39cf384a6bfa1059be175c6c53f8a452afe0b1c06f45a768497346a222218e99acbfc04fc9c123f4ca8c51bab15ec1686c202513fefe119f9db79dc6299666d63a19d8c969a4e4417ec6a858079f73aa07d001b365507d56584a884926263c2c09b4fe791a3a08212e4c18e881848b72eebfe867937cb2f86c8ff3c78dfa0592f68a1e465c030e8132f137d19a5307614506695de6964554afd77bc55b5cd12cc23d9f5fa32465cd12dfcd4aaf92b41d972b84b3f524e7fcad0e7cbc016a76ff05f74face8
3	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	unit	0	0	0.1014	\\x789cad52c16edb300cfd1543d72d86e4b876ea5fd861c3b6db52188c4c2742654993e46e41917f1fa9364b2ebbcd27f2f9e9917ce4abd027d4cf62a8c4ea4c161f2b912322e7d8370f7dd7c2aedfcd4ddb3e42ab77f3a1eb77aa95b293bdeeb47aece699dfa40c31e33442e6978d6cba8d6a365bf55df6c3b61b1a5537fdc3072907290b1db5775322aeac95542d41d62c861f2b4909fe367924cdbc160e211aa84fd6fe057161898830197724e8554c068ecea76c34d37f3cd1ef10fdc1e242a95bad6501bf048b9935725c91101fe0e7caf90c3661914c662a88e00a54c95185bf9219ac3d977a0152c289c286e0198c2d09b7999e4d086fd985bb28c43163ca45467034a6930f75380fc3370a86a160b8847c2eeeff8b319b99184fb722375906e3eab8db02dea62697c8b7e94ad2fe05231cf19e10107261bc23ef3d7b371e20dd3193f66f935ded3293bd778f1c7f4177052e65cb167536de5dcb1f566359417c39e79377d5b65674183cb5f5bc4951d77bb7f92fdfde7d05573555f1a8328e0e4d4a99f66eef3e7f2a2778f231ebb5dc6b8048bb452b2e7f002968e876
3	baseline	cfc1c08f73737a61bd7186792bc91317b42e388a	smoke	0	0	1.1047	\\x789c5d91d16ec3200c457f65e2756b056916da7cc7dea6a9728893a2126040ba4d55ff7d06296db6475f8eefb5cd95a913aa336b9f589cdc19d9cb134b01310b28ab57d9d4b097fba1aaeb03d46a3f748ddc8b9af3864bd52871688621f7c40421617f84943b2b5e351b516d76e28dcb76d7b495d8ee0ef299f396f382a372b68fc48aade0b524c9e849e766c1a9c06f9d8ee499e6cc6445010d9abdbf204cd92220f4da8e245d59af61b42e26ad32fefe41cf3eb8cee044a59d8dc9066ef20653f6486146529c87cf39d7039888c532eabe282c275092a584bb6502637e1e861e62a48d13c67447e2597bff5f0cb3cd3e457cb4d3fcb451bf40ca5d30c0886bc023a442fc4d74f6d8415c9151395fb86511dd9bf55e748b0bda45b895fb1b54493bbbc477b336ab24e3c6e50af1e4425273f9570f816e8086dd7e01653fad8c
3	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	lint	0	0	0.0335	\\x789c5d91d16ec3200c457fa5e2756d45c94269be636fd35451705254020c9c6e53d57f1f20a5cdf6e8cbf1bdb6b91175067521dd8a58e390ac57042340a95bc60f00bc15ac7f653deb0517b2edf707ae452b28ed2988968bbd283d096544d04789a59351c6373bb669766f74df35bc6374cb79f342694769c54179a75366e996364dbb2ee9a329cd3b9a0bf83678cc9e3855262b4ae6398bf7978c63b18820b57143966e441b39389fd0a882bf7fe4e710fdc9c2984b37595b0cfc182c60f1c03841567c909f53a97b691354cb6474554849c8492e273c2c515afbf3340c32a5bc3142c207922e2684ff629c5cf1a9e2b33dcf9f37d233a4fc15a21c600904905889bf89de1d4f322dc8a47ca8dcbc88d176b957bec515dc2cdcebfd2d2834decdf1a7c9d84592f5c37c8574f611d554ff35c8986f0096dc7f014b1bad06
3	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	unit	0	0	0.0952	\\x789cad54ef6bdb3010fd5784bf3461ad233bb5f3837530580a85c146d66ff32614594e4465c993e4aea1e47f9f4e72d2766c0c461548b8cbd3d3bb77273d266cc7d95db24449af844bce51e20ce7101779b9e0bc2ce67973993779332fe7b468668bb29e17738c1bcce745399fcd618f75d4385e13ea60678ef3f222cb2fa6d92d9e2da7e532c7e96599bdc17889718073a6556d3d16a77851e43e25452b6073867dc01f84239ed3f580c97c8651af13b87f52d30285e1b4166aeb538f492de85669eb0403f8d7c7a4e5d6d26dc07fd92b471f56c668b344bd6aa9f344353a1b9f014b47dd0e5076a7bbb4db274188828d1988625af6adf291eaa584437bc99f22c76d28177e0930c076aad84e1b48678be272c3362c09f26d50931cbec1a9466f246f9f98986e3bc91d409ce9b9cfe88efee8216ea8b43cd46b45dd4792f36083f2e5877a81d25129f7c18c8e5acb6bb0d6a71b2a6408c0437b27ba2efe7508b5039080fa13cd00799934bd82b3c850efd10b0e2da98f20a6efb9899e9f001da72e2086cc70a2566413fd18f296e9a8eb58aca8e5f3dabd5ff75c1d13873040923327b43a1ebfe9850486e4f3deedb442d334cbd23cf453c39024ab4a5dbdcaaad46abdfeb4f69d3ab61d8de0ea40984a4d6b6e52721d7cbf85d40936aed4c5abac4addb49d366e18ea7816721a89900ec250ab6b3faccf5456ead650c63794dda151eb6f0b329c71e510f3a38324b56ebcac1442d79e0d55c9a4b76622c566d20543c1cfc9b1ccc95066b7afbcc37061d0259e9d23a11069848ae343e06e01211ab4a02be4dbd6a464cb1d8929d218dd12455b3e82af71849fd6f77facff973b2d7094fb272d510521d14e429eb40d879d3c7d411908df46b27791636848b4ffb4fdf79d591ed163df85da0b459da4ca5f1c3feebd746814fff5d5fefd2dab147c5e6bbcd654a12c8e912fc93fd1185be0bf7e7ff371f5018d3828b057d938bce5feb973ac0f2f61478d1f262e93c32fb8aeedf0
3	planted	d7139d218538e7ff98a4f761c2747a7622a0e98e	smoke	0	0	1.1245	\\x789c5d91d16ec3200c457fa5e2756b456893d07cc7dea629a2e0a4a80418906e53d57f9f414a9bedd197e37b6d7323f20cf242ba0d8993bb0079dd901400b250b3e608d0d49c0d0736b081375cd4437b6c14af39a503055e37bce5b927261112a85ea4dcc9286bb615dbeeab37da76fba6637457d1f685d28ed2828374564564ab5dc50e354a464f3a3757140bf8d6a947cf3467262b52e0a0d9fb4b84295b04104adb11a51b515a8cd6c5a465c6df3ff0d90777323061696763b2819bbc81943d52980115e7c5e79ceb419808c5326a5514921330c962c2c33209637e9e865ec4881b2788e981c48bf6febf18669b7d8af86cc7f97123b540d25d218811d68007910af137d1d9fe24e28a8cd2f9c22d8b6865d67be12dae6017e15eee6f4026edec127f9ab5592519372e57886717929ccbbf7a11f00660c8fd1727abad69
3	trial	d207227a910e	lint	0	0	0.0499	\\x789c5d91d16ec2300c457f05f57580d216dab5dfb1b76942267121224db2c4659b10ff3e2752a1dba36f8eefb59d5b21cf282f45bf2a8cb654ac570505c4548b6e18e0b5ddcb56aa01f7755b57e56bdb405bd542c8aea9254257895dea890481501d80526725aa6653569bba7c136d5f377db5dfee3af122442f44c6513aab22b3622b765db74ee9a34ecda5e002bf351dd893a6ccb02281e74cde5f10c664111094b627966e85d270b22e9296097fffe0671fdcd1e0c8a59d8c49066ef406297950989015e7e1734af5002662b68c5a65a548099c6439e1614960cccfd3d0438cbc3161a407122fdafbff62986cf2c9e2b39de7e78dd40c4977c500275c021e8132f137d1d9c311e2828cd2f9cccd8b6865967bf12dae6867e19eef6f509276768e3f4eda2c928c3bcd57886717484ef95f3d04be019ae2fe0b3557ad79
3	trial	d207227a910e	unit	0	0	0.1312	\\x789c5552d172da3010fc1546af0d8c24170c7c451efa96c9308774064d84e44ae7a44c867fef9d8253fae65defedee9dfda9dc19dd9bda2fd49402a9a785a2822858ef8601b6fddaf5ce0fb8eeface9a6dbf81de765abbdda673083bab7fca4c252884fe00249356dbcdd2d865677ee97edf6df676bd5a6fcd0fadf75a3739ba9c7c65ad5e99ce58a662b80419369a01fe0974604f9a9a861907dc53bc3fa05cc4a220f8904e4c7d2a1fe09472a5e044fef2caafc7928f112f0cd314a318e4cb1891c483ca84cce4117e4f820788159b650dbe314a12382971c2b725418cd7963742ade8f9518a0f10620352b3be8571fc423769d18407c24adf3677c9ff6499926435f25f67de91b7f6b3c8e5772c70c247c188404d7167ee89391d8e501f94d5e5af5ef3b2c1c7c7ddf95eef9866e2d6be51444721a739fe3885280eeaf94ae79c16ddca9895954bc57c9a8f56cfb9909bda6f3042e1936154b7bf7476b9d8
3	trial	d207227a910e	smoke	0	0	1.1584	\\x789c5d91d16ec3200c457fa5e2756b45922669f21d7b9ba6ca05274525c080749baafefb0c52da6c8fbe1cdf6b9b1b13671417d66f5898ec05d9eb86458f9804de0d031cda5ab4420e58576d551687b681b6ac38175d530984aee4fbd41322f888f208317596bc6cb645b9ad8a37def655d397f5aeadbb17ce7bce338ec21a19882d76457dd893a4d5a45273c1a9c06f158fe419e7c42445000d9abcbfc04fc9c223486546926e4c2a188d0d518984bf7fd0b3f3f6a471a2d2cc5a27033b398d3179443f2329d6c1e79cea0174c06c1994cc0a4b09946428e1611941eb9fa7a1831068e388213e907051cefd17fd6c924f169fed343f6d241748d82b7a18710d38849889bf89d61c4f10566410d6656e594449bdde8b6e7145b308f77c7f8d222a6b96f8d3acf42a49db71b942385b1fc59cffd581a71ba066f75f2475ade6
3	trial	8bc40f26bb6b	lint	0	0	0.0447	\\x789c5d91dd6ec3200c855fa5caedda0af2d724cfb1bb69aa08782d2a01064eb7a9eabbcf20a5cd76e9c3e7736c732be419e4a5183685d1168beda6c00090eaa66dbbae53b2eacbb6ef7957f59d3cd492b18af3aa6c609425f0b6e1a927a20808ea28307596ac6c77bcdc55fc951d86aa1dca665f77fc85b181b18c8374564562d99ed5f5619bd2279d9a39a302be351ec913e7cc902205cd99bcbf4498924500a1b43d91742b941627eb226a99f0b7777af6c18d06262aed6c4c3270933780c903c30ca4382f3ee7547f0813215b46adb252a4044ab294f0b04461cccfd3d08b18696384880f245eb4f7ffc530dbe493c5673bcd4f1ba90592ee0a419c600d78109889bf89ce1e4711576494ce676e59442bb3de8b6e7105bb08f77c7f0312b5b34bfc386bb34a32eeb45c219e5d4039e77ff522d00dc014f75f448aac89
3	trial	8bc40f26bb6b	unit	0	0	0.1099	\\x789c5d524d6f9d3010fc2bc8d726c88640805b0ee939527aab2a64cce661c5d8ae3fd23e3dbdff5eaf8124cd8d1dcfcecece72216201f14a8682442d03b92948700058376ddb75dd2ceabe6afb9e7575df89fb3b4169cd585d3530890a58db30ecf181bb00f3c8037656b46a6f59755bb31ff47ea8dba16acaa6a5df281d28cd741046cf3e7169c968df2748c9556233a3a980bf328c493344e4b084089e7ca2f61fee569470c067a94f09ba9059f293363e4881f49f17b282f7fc94f90fde830bd2e847e78c1b8aef5c7928a42fb40945701150ccf2b02039804f7317634b7b26d99446910e0d1815579d0a1d95c2f951c147858d5f0586e1397d0c43c660b5214b722d16e390db75534bd99d20793d9fdd92eb2fb4e3cca460fd901766b50a02525ed07f828ce5bfe367c0819773dc546e724e3ae5930341cdc0953ae7b42c4f91cc987d825fb854b9c090fdabb4767bbae6549038a2ff77999df23fe8a2c659e39ec29110e0cde68324cc1bb8ed28ef040b3c64c68eec138d1ea72d901df7c26cbe8e65e5ac3eef9e027b037d00d7fc87291078f663fc14a54205f2740e8bd1455d325656f9c8e67484962ee78288f99496bb14192872fd070b5df59c
3	trial	8bc40f26bb6b	unit	0	1	0.1287	\\x789c85524d6f9c3010fd2bc8d726c886c0b2dc7248ce95925b552163268b1563bbfe48bb5aed7fafc740d2e6921bf378f3e6cd1b5f889841bc92be2051cb406e0a121c00d64ddb765d3789fa58b5c723ebea63270e7782d29ab1ba6a601415b0b661d8e3037701a68107ecac68d5deb2eab666cff4d0d76d5f35e58135df28ed29cd7410464f3e7169c9aaee9020251789cd8ca602fec83024cd1091c3122278f289dabfb95b50c2019fa43e25e84226c94fdaf82005d27f5cc802def353e6df7b0f2e48a31f9c33ae2f1eb9f250485f68138ae022a098e5614672009fe6cec696f64cb2298d221d1a302a2e3a153a2a85f3a3828f0a1b3f0bf4fd53fae8fb8cc1624396e45accc621b7ebc696b23b41f27a3ebb25d79f68c79951c1f2212fcc621504a4a0e58418cb7f45ac5f709f9c8797535c456e724c3ac593f340c9c0953ae7b02c4f894c187d825fb854b9c08cfdabb476fd75cda1207140fbef321be57fd0458db3862d843d20c0934d3b49983770eb4dde091678c88c0dd9261a3d8c6b1e1bee85597dedcbca49fdbb7bcaeb0df40e5cf3035320f0ea38feababa0bd314a8513c8f773988d2eea92b1b2ca6fc09cf65093840b22e64b5bee52a4a0c8f52f3edd0165
3	trial	8bc40f26bb6b	smoke	0	0	1.1158	\\x789c5d91d16ec3200c457fa5e2756b05c992927cc7dea62922e0a5a80418906e53d57f9f414a9bedd197e37b6d7325f204f24cfa1d89b33b0379de911400b2d0b42de75cc9baabdaae63bceeb83cbe484a6bc6eaaa815156c0da86e59e984448a00691726745ab76cfaa7dcd5ee9b1afdbbe6a0e9cb3274a7b4a0b0ed25915916507c61a8e92d1b3cecd8c6201df3a0de89996cc64450a1c347b7f8930678b0042693ba174254a8bc9ba98b4ccf8db3b3efbe0460333967631261bb8d91b48d923850550715e7c2eb9fe102642b18c5a1585e4044cb29870b74cc2989f87a11731e2c60962ba23f1acbdff2f86c5669f223eda717edc48ad9074170862822de041a442fc4d74761845dc90513a5fb87511adcc762fbcc505ec2adccafd0dc8a49d5de3c7459b4d9271d37a85787221c9a5fcab17016f0086dc7e013340acf6
3	trial	adf9df02f6a8	lint	0	0	0.0603	\\x789c5d91d16ec2300c457f05f57580d29696d2efd8db34213731102d4db2c4659b10ff3e2752a1dba36f8eefb59d5b212f283f8a7e55186da958af0a0a88a9c6065b287770aa5525ca0362d3c1a03a280fddbe86a1a9a13bc1ae6d524f240884ea08943a2b51b59bb2dad4e5abd8f775db57edf6d0ee5e84e885c8384a675564566c452bea754a1f756a2e0517f8ade9c89e34658615093c67f2fe8230268b80a0b43db3742b9486b37591b44cf8db3b3ffbe00683239776322619b8d11ba4e4416142569c87cf29d5273011b365d42a2b454ae024cb090f4b02637e9e861e62e48d09233d90f8a1bdff2f86c9269f2c3edb797ede48cd9074570c70c625e01128137f139d3d0e10176494ce676e5e442bb3dc8b6f71453b0bf77c7f8392b4b373fc3069b34832ee3c5f215e5c2039e57ff510f806688afb2f9e29ae2b
3	trial	adf9df02f6a8	unit	0	0	0.1271	\\x789c5d52cb6edb3010fc1581d72606294596a35b0fed39407b2b0a6145ae6c2214a9f091d630fcefe5d292d3f6a61dcecececeeac2e409e52beb2b96ac8eeca162d123528d2dee413cc1d4a89a8b67c4f600a33a80783e740d8c6d0387099ef62df584083ea21a205267cdebfda3a81f1bf19d777db3efeb6ec7dbee13e73de7858ed259153297ef44dd890c193d6b6a163c17f85bc7216bc6441c7a96907d92f62ff033497804a5ed314317a6341cad0b514ba2ffb8b019438063e17f0e017dd4ce7ef1def9befa0a2660a543655daca24f48620bc4139123863cf7e496dd7266c5942511511c3893669b2b9b8c2103c9e047459dff2bf4fdb7fcd1f7059bf4148b265879729eb863d728c13bc1ca7ea1d865d79fe4c7bbd1e0fc212fddbc188c4421cf19710bbc25aa275aa80412b44a3791879293cdf9944048328231e792d6023912b5e63a8136f722bcea652915bf9654883890fdbbcc4af917f4c9d2ac610d610b08e9666a2349f78efe76943b61418885b122eb446787f196c78a07e96ebeb665b5327fef9ef37a47bb01d7f287199474f66dfc98b42105f6728e2767ab6627c4ae2e4776c72db47c381f652a975cc0e7c8d0b0eb1f738cf704
3	trial	adf9df02f6a8	unit	0	1	0.1491	\\x789c8552cb6edb3010fc1581d7260629f9a95b0fc9b9407b2b0a6345ae2c2214c9f291d630fcefe5d272d2e6d29b76383b3b3bab0b9313ca17d6372c5b9dd843c35240a41a37b805b186b1532d1707c4cd1e06b50771d8ef3a18361dec47586f37d413138484ea08893a5bde6e1f45fbd8896f7cd777dbbeddadda967fe2bce7bcd2513aab62e1f295581f44818c9e35350b5e0afcadd3b168a64c1c7a96507c92f62f0833490404a5eda94017a6349cac8b494ba27fbfb019638453e57f8e1143d2ce3e85e042df3c8389d8e8d858979a1432929887341139612c7327e757feccaa294b22a23a7026cfb654361b4306b2c1f78a3a3f2af4fdd7f2d1f7151bf598aa265839b940dc61d729c17782d5fd62b5cbae3fc84f7083c1f95d5ebad91b4c4421cf05711e7e66aa475aa80612b5ca3791879a932df9d44048328131e79a96871289a2ec0b3c8236b5a015e38bf6fef674ada910f148f6df6416cabf60c896661d9710ee0121dd4cdd49d2bd62b81de58de01152652cc832d1d9e370cb63c1a374375ff765b5327fef5ef27a457b07aef50f3328e9ec34fe7f57217b43d68626b02fe73439db742b21566dfd09dce91e6a910849e67a690fa1448a865dff00b7470305
3	trial	adf9df02f6a8	smoke	0	0	1.1784	\\x789c5d91dd6ec3200c855fa5caedd60af2df3cc7eea6a972c06d51093020dda6aaef3e839436dba50f9fcfb1cdad1067149762d81461b2172c5e3745f48849c0065be0351c2b5932be476c7a18650f7cdf77158c4d05fd11eab6493d21828f280f105367c9ca76cbcb6dc5df583754ed5076bb9a752f8c0d8c651c85353210cb77bceb6b92b49a546ae68c0afc56f1409e714e4c5204d0a0c9fb0bfc942c3c8254e644d2ad900a4ec686a844c2df3fe8d9793b6a9ca834b3d6c9c04e4e634c1ed1cf488a75f039a7fa083a60b60c4a66a54809946428e1611941eb9fa7a1831068e388213e907051cefd17fd6c924f169fed343f6d241748d82b7a38e11a700831137f13ad398c10566410d6656e594449bdde8b6e7145b308f77c7f8d222a6b96f871567a95a4ed69b942385b1fc59cffd581a71ba02eeebf8bbcae98
3	trial	c3fc09ec0c55	lint	0	0	0.0538	\\x789c5d91d16ec3200c457fa5e2756d45889634f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0beb37cc689bd876c35240ccf5a11b3ad1d5159c94689b163b547cc0d3a16e94ec3a2eb1e550a1a8724f4c1012aa23a4dc29b8687695d8d5d51b6ffbbae945bbe79d78e1bce7bce0289d559158bee7aff5619bd3279d9b2b4e057eeb7424cf34178614093467f6fe8230658b80a0b41d49ba31a561b42e262d33fefe41cf3eb8c1e044a59d8dc9066ef20653f6486146529c87cf39d72730118b65d4aa282c275092a584876502637e9e861e62a48d13c6f440e2457bff5f0cb3cd3e457cb6d3fcb4915a20e9ae1860c435e0115221fe263a7b1c20aec8289d2fdcb2885666bd17dde28a7611eee5fe0665d2ce2ef1c3accd2ac9b871b9423cbb90e45cfed543a01ba061f75f587eae0c
3	trial	c3fc09ec0c55	unit	0	0	0.1306	\\x789c5d924f6f9c3010c5bf0af2b509b2a182855b0fed39527aab2a64ecd9c58ab15dff49bb5aed77afc74092f6b6f378f366fc9bbd11b180782163459251913c54247a00ac4fc33c3443cbf859367dd7c30092ce703eb59d14c34005f494336818f684c87d0439f1889d0d6dba47d63cb6ec3bedc7b61b9bbe66c3f089d291d26207618d0cd94b6bd6d22e4b5aad0a9b19cd05fc5171ca9931a1876545f0bc2766ffe67ec5080f5c2a73c9d28d48c52fc686a804da7fdcc80a21f04bf17f09017c54d67cf5defab1fac675804a85cad858459f00c31c8f0b9a23843c77b1ae76575296321872c205ac4eabc985495ae3fca4e1bdc2c6ff03c6f139ff18c7a2c1ea6289e4462cd617bea7b9a3ecb320e579a16c4bee3f711d6f670deb7bbcb0abd310d172c6fdb3641dff953e0a1e8292694b79289c4ce653806066e45a5f0b2dc7331289ecb37ce64a9702218717e5dcf6e95ea8a071c2fddf6276cbbfa24f06674d3b858310e0cde46112f615fc76943783031e8b6357f689d64cf30664d783b0db5ec76395d41fdf9e81bd8239847bf987691078f663fc9c94c604f2748d8b35555b335637e5c8f67240cb97f351a4724ac77d46069adcff0286a9f71f
3	trial	c3fc09ec0c55	unit	0	1	0.1283	\\x789c8552cb8e9c3010fc15e46b76910d110cdc7248ce2b25b72842c6ee19ac35b6d78f4d46a3f9f7b80dec26b9e44617d5d5d5d5be11b180782663459251913c54247a00ac4fc33c3443cbf859367dd7c30092ce703eb59d14c34005f494336818f684c87d0439f1889d0d6dba47d63cb6ec1bedc7b61b9bbe6e7bf681d291d24207618d0c994b6bd69cda0c69b52a6c663417f04bc5296bc6841c9611c1b34fd4fec9fd8a121eb854e692a11b918a5f8c0d5109a47fbf911542e097c2ff1402f8a8acf9ecbdf563f585eb00950a95b1b18a3e018a391e1724470879ee625dedaea498322872420356a7d5e4c224ad717ed2f05e61e3bf02e3f8357f8c63c16075b148722316eb4bbea7b9a3eca32065bd50dc92fb0fb4e3edac617d971776751a2252d07246ace32f09eb33ee53f2084aa64de4a1c464723c250f948c5ceb6b09cbf19c88c4e8337ce64a9702330ecfcab9edd7bd8482c409edbfc9ec94bf419f0cce9af6108e80004f260f92b0afe0b79bbc111cf058183bb24fb4669ab73c763c08bbf93a965552ffb97bceeb15cc01dccb03d320f0ea38fe7f57417b73521a2790a76b5caca9da9ab1ba296fc05e8e50b3848f22954b3bee73a4a0c9fd37da5202e3
3	trial	c3fc09ec0c55	smoke	0	0	1.1146	\\x789c5d91d16ec3200c457fa5e2756b05c99634f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd95c913ca33eb372c4eee8cec79c35240ccc2be1bbaaaab051c55d5362d76a8f880c77ddd28d9755c62cb416025724f4c1012aa03a4dc59f1aad98a6a5b8b37def675d357edee55ec9f38ef392f384a67552456ec84786948327ad2b959702af05ba70379a639335991408366ef2f0853b608084adb91a42b531a46eb62d232e3ef1ff4ec831b0c4e54dad9986ce0266f30658f146624c579f89c737d0413b15846ad8ac2720225594ab85b2630e6e761e82146da38614c77249eb5f7ffc530dbec53c4473bcd4f1ba90592ee8201465c031e2115e26fa2b38701e28a8cd2f9c22d8b6865d67bd12d2e6817e156ee6f5026edec123fccdaac928c1b972bc4930b49cee55f3d04ba011a76fb053e98ae74
3	trial	d81b558e471d	lint	0	0	0.0485	\\x789c5d91dd6ec3200c855fa5e2766d451292a6798edd4d53c58f9ba2116040ba4d55df7d06296db64b1f3e9f639b1b9117901f64d810a36d22db0d490120d70c8ee7e6d08b5eb063dd75a26d85e4353df09a558d6814eb413126cfb927261e12a8134fb9b3a675b7abea5d53bdd2c3d07443ddef3bd6be503a505a7090ceaa882cdd53d6b7db9c3ee9dc5c512ce05ba7137aa6b930a8488e7366ef2f1ea66c11802b6d47946e44693e5a179396197f7bc7671f9c303061696763b2819bbc81943d52980115e7f9e79ceb3337118a65d4aa2824276092c5848765e2c6fc3c0d3d8f11374e10d303891fdafbff62986df629e2b31de7c78dd402497785c04758031e782ac4df44674f82c71519a5f3855b16d1caacf7c25b5cc12ec2bddcdf804cdad9255eccdaac928c1b972bc48b0b49cee55f3d0f780330e4fe0be48eadd5
3	trial	d81b558e471d	unit	0	0	0.1066	\\x789c5552cb6ec23010fc15e46b0b729c101e5fd1436f558536f60216c64eed0d2d42fc7bd786507acb4c66676637b908bd477d10eb8918bc25f13a111411336e70b5ad17cb6ed9352bd5b6dd7cde69507201aaa9eaae36cd124dd3e86d9e490491d06c80f2a492aa9d566a5a57ef72b1aedbb55ace166afe22e55aca22471dbc49ac95b34ab62d53ce1e6d1eae2403fcb1b4614f1a8a86190ddc337b7f433c668b8860acdf317511c6c2ce87445667f9c727bfee63e81c1e19fac1b96c108ebd43ca1e14076426f4f03564bc0597b058266b0a23720227794e78581238772e793da484861f15d35bb0ae805c331d6cdfdfd035b728c20d61a287cd5df29f8c83cf5985fcebcc3bf2d66614e970c2083b7c16f408541477e69e18fca683f4a44c3adc7a8dcb5ae39e77e77b9dd08fc4b57c23879a6cf0637c3758971dc4db99f6c14fea5955cd54be940bbbf168691f22e9a1fc063d443e193a71fd054554ba3d
3	trial	d81b558e471d	smoke	0	0	1.1497	\\x789c5d91dd6ec3200c855fa5e2766b45129aa4798edd4d53c58f9ba2126040ba4d55df7d06296db64b1f3e9f639b1b91679017326c489cdc05c8eb86a4009005068753d3f5a217ec50b7add8ef85e435ed78cdaa46348af5a01893a7dc13130f09d491a7dc59d3badd56f5b6a9de683734ed50f7bbbe652f940e94161ca4b32a225bed2a76e850327ad2b9b9a258c0b74e47f44c7366b222390e9abdbf7898b24500aeb41d51ba11a5f9685d4c5a66fcfd039f7d70c2c084a59d8dc9066ef20652f6486106549ce79f73ae4fdc44289651aba2909c804916131e96891bf3f334f43c46dc38414c0f245eb4f7ffc530dbec53c4673bce8f1ba90592ee0a818fb0063cf05488bf89ce1e058f2b324ae70bb72ca29559ef85b7b8825d847bb9bf0199b4b34bbc98b5592519372e57886717929ccbbf7a1ef00660c8fd17d844ae45
3	trial	2b2def0c5601	lint	0	0	0.0941	\\x789c5d91dd6ec3200c855fa5caedda0ad2367fcfb1bb69aa0838291a01064eb7a9eabbcf20a5cd76e9c3e7736c732be405e447d16d0aa32d16db4d810120d587535542c3876a68abfa78622d1f7a01eda965b5eafb8635fdd0702921f5441401419d05a6ce9295d58e97bb037f657577a8bab2d9d7bc7d61ac632ce3209d559158b667ed916f53faa453336754c0b7c63379e29c1952a4a03993f7970853b2082094b62349b74269315a1751cb84bfbdd3b30fae37305169676392819bbc014c1e186620c579f139a77a102642b68c5a65a54809946429e16189c2989fa7a11731d2c608111f48fcd0deff17c36c934f169fed343f6da41648ba2b0431c21af02030137f139d3df722aec8289dcfdcb2885666bd17dde20a7611eef9fe06246a6797f87ed6669564dcb85c215e5c4039e77ff522d00dc014f75f019dade7
3	trial	2b2def0c5601	unit	0	0	0.169	\\x789c5552cb6ec23010fc15e46b4b648792075fd1436f551539f62658183bb537b408f1ef5d1bd2d25b66323b33bbc985a93da803dbadd8ec0cb2e715c30090f0665b95d088a11adaaa7ed9f2560cbd8476dbf25af77dc39b7e688452906622ca80a03b8969b2e465b516e57a23de78bddb54bbb2299a6dfdc4f98ef32c07e59d8ea4e585a85a62ac399a342b3801f836d89125ce59428c925433597fc9704c0e01a4366e24eac2b491a3f3118d4af2f70f7a3d05df5b381274b3b5c9c01f270b983c30cc408c9fe4e79cf0206d846c198dce0c4b0994e428e1d712a5b5e79c37c91841d36349f4208dcd20d58c07334d37744d2db2b04388f86b7397fc27c3ec525626ff3ad38eb4b55e44ca9f20c8111e051348cc8a3b734ff4aeeb657c5046e56fbd96658db68fbbd3bd4ee016e29a3f910585c6bb25be9f8d4d0eecf58c7bef569b4288a24c97b27e5c8e16f73ea09af35f30c9402703cbae3ffb8dba29
3	trial	2b2def0c5601	smoke	0	0	1.1084	\\x789c5d91dd6ec3200c855fa5e2766b05699326798edd4d53c58f93a2126040ba4d55df7d06296db64b1f3e9f639b1b91679017d26f489cdc05c8eb86a40090857ddd54d0b2a119bae678a869c706c1a1ab3b7a5442b4b41543cba42c3d31f190409d78ca9d15ad9a2dabb67bf6468ffdbee9ab6e476bf642694f69c1413aab22b26cc7687b40c9e849e76646b1806f9d4ee899e6cc6445721c347b7ff130658b005c693ba274234af3d1ba98b4ccf8fb073efbe08481094b3b1b930ddce40da4ec91c20ca838cf3fe75c0fdc44289651aba2909c804916131e96891bf3f334f43c46dc38414c0f245eb4f7ffc530dbec53c4673bce8f1ba90592ee0a818fb0063cf05488bf89ce9e048f2b324ae70bb72ca29559ef85b7b8825d847bb9bf0199b4b34bbc98b5592519372e57886717929ccbbf7a1ef00660c8fd17d553ae45
3	trial	d252d1fd0032	lint	0	0	0.035	\\x789c5d91d16ec2300c457f05f57530a52da5d0efd8db3421373125224db2c4659b10ff3e2752a1dba36f8eefb59d5b21cf282f45b72a8cb654ac570505c454f752a8fda1554db9033c6db1af2a3855adacf120e5768fed56950dd6907a2241205447a0d459896ab729ab4d5dbe89b6ab775d2d5e4553bf08d109917194ceaac82c3fd4cd3a858f3af596820bfcd674644b9a32c28a041e33597f411893434050da0e2cdd0aa561b02e9296097fffe0671f5c6f70e4d24ec62403377a83943c284cc88af3f039a5fa042662b68c5a65a548099c6439e1614960cccfd3d0438cbc3061a407122fdafbff62986cf2c9e2b39de7e78dd40c4977c500032e018f4099f89be8ecb187b820a3743e73f3225a99e55e7c8b2bda59b8e7f31b94a49d9de3fb499b459271c37c85787681e494bfd543e01ba029eebfd1afae4d
3	trial	d252d1fd0032	unit	0	0	0.1129	\\x789c5552d16e022110fc15c36babe138f5d4afe843df9ae6b207ab1211aeb0676b8cffde053d6bdf9861766677e122f41ef5416c2662f096c4eb445044ccb8d3d2acd68d59544bc0ed1c3ba560ab1a5de35aebf90a9bb9a9165843ae490491d0b440b95249b59c566a5a57efb2d9d4cb4d2d67955cbf48b991b2c851076f126bf9a2526ba69c3dda5c5c4906f863a9654f1a8a86190ddc67f6fe8678cc1611c158bf63ea228c859d0f89accef28f4fbeee63e81c1e19fac1b96c108ebd43ca1e14076426f4f03564bc0597b058266b0a23720227794e78581238772e793da484868f8ae92d5857406e331d6cdfdfd0357751842d61a287cd5df29f8c83cf5985fceb9967e4a9cd28d2e1841176f82ce811a828eecc3d31f8b683f4a44c3adcfa1a87b5c63dcfcefb3aa11f896b7923879a6cf0637c3758971dc4db99f6c14f6a7eba99ca9b7261372e2ded43243d946fd043e495a113d75fdd26baf1
3	trial	d252d1fd0032	smoke	0	0	1.1005	\\x789c5d91d16ec3200c457fa5e2756b4548dab4f98ebd4d53e5809ba2126040ba4d55ff7d06296db6475f8eefb5cd8dc933ca0beb562c8eee82ec75c55240cc422fb9da1f5ab5ad7680a7067b21e0245a59e341ca668f6da3aa2dd6907b628290501d21e54ec1c56e5d89755dbdf1b6ab775dcd37a2112f9c779c171ca5b32a125b6d2aceb724193deadc5c712af05ba72379a629335991408366ef2f0863b608084adb81a41b531a06eb62d232e3ef1ff4ec83eb0d8e54dac9986ce0466f30658f142624c579f89c727d0213b15846ad8ac2720225594a78582630e6e769e82146da38614c0f245eb4f7ffc530d9ec53c4673bcd4f1ba91992ee8a01065c021e2115e26fa2b3c71ee2828cd2f9c2cd8b6865967bd12dae6867e15eee6f5026edec1cdf4fda2c928c1be62bc4b30b494ee55f3d04ba011a76ff052ad4aee4
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (number, id, kind, repository, key, state, tries, due_at, requested_at, finished_at, cause, cure, pull, subject, after_job, seeds, seed, commit, measurement, saving, week, spent_seconds, worker, content, status, base, task, deferred_too, patch, started_at, stage) FROM stdin;
6	8a27fb1fa3a94ab280f9d4b545a03b7c	measurement	1	\N	succeeded	0	\N	2026-12-31T07:35:51.196+00:00	2026-12-31T07:36:00.353+00:00	\N	\N	\N	\N	\N	\N	\N	cfc1c08f73737a61bd7186792bc91317b42e388a	20261231-073552-4f7b	20261231-073552-4f7b	2026-W53	8.822742959000607	\N	\N	\N	\N	\N	\N	\N	2026-12-31T07:35:51.403+00:00	Rechecking the base: 0 of 2
40	api-a22cbbc907dbb30fc60d8a46229d	attempt	1	157994e6d289b74b7c8beac99792849e0818b381543ac91f5759038f9f2db826	succeeded	1	\N	2026-12-31T07:36:10.944+00:00	2026-12-31T07:36:11.420+00:00	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	3ed17a9b978c655ab169f6576db1f27c6fa7a8c89f00ebe01c3d3f9a40931b9b	200	d7139d218538e7ff98a4f761c2747a7622a0e98e	empty-basket	f	\N	\N	\N
41	api-549ddaa0e9efa7b24225c7ed1dc5	attempt	1	ba42255b50ef4518cb2ebe6876289eda6641aaf3d11a71d722b45562e28bccb5	succeeded	1	\N	2026-12-31T07:36:11.444+00:00	2026-12-31T07:36:11.742+00:00	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	14641faa3f845a5e40ab9562c0c7d84526c4c027640a53d688eb830a2ec49f86	200	d7139d218538e7ff98a4f761c2747a7622a0e98e	empty-basket	f	\N	\N	\N
42	api-637733403eba1644b80eac901e61	attempt	1	89f2cbfdd93a9e02346933c58e541597535a0da4e22f661068fe0ece71c3f7ae	succeeded	1	\N	2026-12-31T07:36:11.759+00:00	2026-12-31T07:36:12.063+00:00	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	6fceed7d89f52da6718e827c7bc346d77b0ce6e701fc9f3c5b159121a4441195	200	d7139d218538e7ff98a4f761c2747a7622a0e98e	empty-basket	f	\N	\N	\N
43	5393f448e5a24f8e86e8c0900a689730	measurement	1	\N	succeeded	0	\N	2026-12-31T07:36:12.076+00:00	2026-12-31T07:36:33.967+00:00	\N	\N	\N	\N	\N	\N	\N	d7139d218538e7ff98a4f761c2747a7622a0e98e	20261231-073617-a3d4	20261231-073617-a3d4	2026-W53	17.35316226500072	\N	\N	\N	\N	\N	\N	\N	2026-12-31T07:36:16.508+00:00	Rechecking the base: 0 of 2
44	1d4e903e3b2a4a0cb1d9a70891371a06	measurement	2	\N	succeeded	0	\N	2026-12-31T07:36:12.083+00:00	2026-12-31T07:36:32.674+00:00	\N	\N	\N	\N	\N	1	7	d7139d218538e7ff98a4f761c2747a7622a0e98e	20261231-073612-64dc	20261231-073612-64dc	2026-W53	20.431513627998356	\N	\N	\N	\N	\N	\N	\N	2026-12-31T07:36:12.101+00:00	Rechecking the base: 0 of 2
46	\N	delivery	\N	\N	waiting	0	0	2026-12-31T07:36:34.476+00:00	\N	\N	\N	\N	0ea11531d560f1ca983f2fc09876c277	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
47	\N	catch-up	\N	\N	waiting	0	0	2026-12-31T07:36:34.550+00:00	\N	\N	\N	\N	after downtime	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
45	f5d8af603c78465b91a5a2d074124e62	measurement	2	queued measurement	queued	0	0	2026-12-31T07:36:34.463+00:00	\N	\N	\N	\N	\N	\N	2	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: measurements; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.measurements (number, repository, id, created_at, commit_id, record) FROM stdin;
1	1	20261231-073552-4f7b	2026-12-31T07:35:52+00:00	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x789cdd597b53db3e16fd2adeec3ffbf891f13321ccb0332194e0f2d852c22b0c93cab26c8bd896d7924902d3efbe5792f3204029dd6ee9ee74a6134b57d2d5d1b947f78a87060d1b5b46c336ed96653bd686d9763ccfde70a376d0f8c368e0922041c2111273ab0dcbde70ac81d9de72bc2dcffebb696e99a63415a88c89320b8819b9c8dbf41cdd83599651d583236c6173336a3bf00fb5ac206c5b9bad76c70e70c772ac76e0dac4d9dc446a5442f098c3a8eb87468e3222c7a73417f319512e3dbf6ef044b6c89e26fcbc81df052a3929a5bd2053653fa6ca78315ed08cb04aba9457690a0d289da0995c4c941591df9150335cebf944a21c69fcad59ccd41278a2e66bcac9487e37b78c104d47644ac508b390a831966c2f49c1ca95e5828aa6e1f213ba0166696ec157463256ce465900dfaed9694113c7ac50004c129612b9286cf08e62bd845c2120112b954943798cc72826cb15622a922a18294c57dc00b3b8649502274229275fff30966857397d8276311309cb1dd9bc91c9ffa591205cac21bf685e415f7ef36fc3af9c7811ff1790bf6e0c86f2f36cd06bdcfcff1d03cfd8983c617d4a48211bad5728cf44021d3f1ff4f7c379894ca8348a83f288c7a0b44078b423289ca92e19d7aa890b562cf6089e20755cea7365679546b37678099d6336cdaf3ff3a0e55c88f32a2b0465b9dcdf430366cac58813ccf250b6b44c6904e104467c549072241097d33ad2698e514156acc1430579086abcd22c5df8aa485416955e27431c0e1c6c88f4c7543093b0c658df0b288c3a6164da510b6d2aac595562b5ed884e95eea280a4ea2c4844b0625e803879abd803db7022070dfb6936a45d71781116616f2739748e59e0742bbc3f8eaf68e71ef53b93c37cc7eb656935ec9fbb7e7f2f3dce3e4c8e6efdeaf0d6b7ae2efce97080e3a34177727c7b62f6a8290e4f1fcd737030e3a5dff7efb09ddce19e37212745f7a4d71547a713cbeff1e9e1ee597cf2a17be0f73fa743ba036ba6136c75329c9da707fb9fefc2fe1e3f18b083c3d36eecf77666c3cbcf16cedc38ec77ccab8b49fce9d68c8f075d58e7857edab58eba2ceed1c51a05cccf86177b36394dcae16cdceac5dbdb2ae6d38aeba87c7a1615c84129e9dd38cb4346f896b147a746541262f0841605cd630309834c1116e9ccf0cc1a6905344f58216f337d77ca03b3e127c45d89045be13e2b694cf3b79ea7a2450a8943a0fc4b51186a158288e42c5f4e4fa605d0060ccb2a5d891f606d4443922bae99cdb6278502480f86fa16511c9def45368d563634d7875368dada52bd118dc462b35aa980f09675a322306742c7b2125e4d7dec44d8ec106c62cf7b4cfdac1248e711bf17fbcfbcab8b33e76a70f643ec3f9e4d4c60bf73b87b22d91fc3fc99df4fef2fed24bdba1c7a077d914bd6fb8ab93be3e1c5558c2e8fa3e1853509f7c7ec2adbbb47f6b9f95c6404fdf3eaa0ff31c1b648c3de38fe3430638880d2ef81ddfec734dc3f9f0574870f2fdce53ca7dde4d36977f24c24b46cd2b230418e6bb96b9140f948cae46ccbf852125195b99192fc2f81a48ef8abb1bd6d985f8c00443123fc598b3f498b6fc78924ce6aa0c87b19ae112a79bd1a3035957f6a28d46deba1f0128743d26a45563b6a39167e95c3b0902859face24c693e16e921c0dc63f2ae1e65b245c4b74f7d6ff20d2e16517243a29f06ca70032de87fdf389bf0f7be8c740f4cff77eff3809fad314e7471548b71c17c37c6678f9b1f2eb39fd5db7e3ef9e4d94b477d913e2ba4ecbc1762b72026b8db852b1f9488a3750f7cfc601643286482837686ec0f0c298404a6150c10d8c804e256f7e312495c23789baca2121bbd820a1ceed7f27b6b6db046dda6d2730ddf6ff86e29e2757f6deedb0efff1859671307c87a7fb88b978abb7fccd0e50ea8ee7036bc386375ce50fc337e255fa0e66342825a6b32fa4046fe5c5f7c74dbfd2e355fcf432c0f7b6d17599dc07eaabe0941772bea3b8e8d7f6c1bf633aa2b7b64c7b7f9dbfacdb556d50d5340275449f42271ee602f886cabedb6307ae44023ac8a946224545d13120135946c1e2490b541de62e004e5313110375613bea65e8a6310885c3f46e8527c432242759554b7c8f487af7cd34c9563aa62abf25cc5cf43fd2ac36b8dc05058d210bc9a9765a80037d59ee4d71d4ae9fc77ca38d729d4b504628446ba16b06e6e648141fe555130079199a315522e688ec52a7a1acaafbaeaa225cb333de041178bf5f4f317884f6a2386d3b4aca6ad6b7cbd37895cdd3a3fbe789420aed8845b38927a126e765cb7edaa478b94e1f1c2c0eed81e6a079e6d5aa663b6557e9c30c816710a35992224ca0a8ded2d0be65871c02a6053054efd5ea49936ba035da6da2bb369374da96e4a9f1659e743635e132e1ea37e44bfca2a5f20b832e51caf9f38e5e2f5e13f9b53bd2200890288e4bad07d0e0b4c28fc8ce759569182ec43f045a84ac537f6fbc661cb179557c749bf4549a156d71ed7c5f29362ecc94e165b57e28968b64a17fd025217dd8255307afe98a905503f5ee840ae270105a9cdea52fe3b9c99e3f35f74464ef27dce2c50ff95d0ac5771ef7a4e2f3af31ee7f4a233ef724eeb95cabb9ed38bcebcc739bde8ccbb9cd37a8efeaee7f4a233bfe09c96eff4af7af3cb0e4a65888b17dfcda64a56042b46ebe96f492a2e73daf9c5a62e3ffd86bdfc53c6fa0bb2e5baa67e5cd6595138b75ce673725f74246806976a7df1ff1b07e9b611
2	2	20261231-073612-64dc	2026-12-31T07:36:12+00:00	d7139d218538e7ff98a4f761c2747a7622a0e98e	\\x789cdd586973db3812fd2b1ced979dd958c54ba4e4aa7c90e55856647ba258f121974b01019084c56b08d092ecf27fdf06401df1914c32d9f1d496ab5c02d068345ebf6e74f3bec14863d768d8a6ed59b663ed98be033f763c97e0c61ba3814b8a0425532456523bb0ea5863d3df75bc5dcbfe8f69ee9aa61415a88ca8120ba819baa8d56e397a05e769cad40af12da7436c0b96dad40fc34e1bb9a1ef59d8f65d1ff99e6d239376da54ed8a299e71d87575dfc8504ae5fe846562a51165d2f2ab068fe58c5c69c2cf6bf85da092d352ca0bba50f233a684d7fb054b695e4993b22a4960022573b4948789b2a2721c0aa5e14aeb13b132a4f15bb358aa23f05ce96b4a6534bb5d4986882553ba60628a7342d51e4bce97b4c8cbade3828a256433846580598a5b304a699a97cb691ac0d8353b1e4c719c170a80799c270a1db8e02dc3fa08794240c3bc54220d65319ea1886e4e889888ab60aa30dd3203c4a232af1438214a387d78636cd0ae32f604ed6229e23c73e4f44e2aff4b2141b97884fc7a7a0b7d39e65f875f19f122fe2f207fd5184fe4f0d3b8d7b8feff73034ff3197dc2fa84d2424e5adfa07c2e6258f8f9a0bf1ece1b6448a0d620f3882f41f120f168431059aa2519d76a8a8bbc58df112c41ca5d6ab875b34aa3591bbc81ce319be6c3cf74b4d48538afd242b03c93f7bb6f80a64c4c39c57946e48c674a21082710e2d382965381b854eb48a3394605dd92060b15e404b2f1d6b434e14191a82c2a7d4e8a38381c64a8b4c75730535263acdf05ec84d8ec506ce2564b619d572556d74e2b8174324d504013e50e1a52aca602c4e9f7e67b201c8ee5a6493f4927ac2b8ece49417a7bf1917392074eb7c287b3e89275ee50bf333fcaf65abd34a926fd3377d01f2d8eed939b493aa88e6edeb526fb97f6efe3cbe878dc9d9fdc8ccc1e33c5d1e9177a86c3252f07fdc12db6e35bdc6bcde9a8e88e7a5d71b29c9b831e778ef647d1e85d3702fde9a09fdc5dd871727931690dfb221b8ef3e1a09b473db6379b9c5f46e8e2249c9c5b737238cb2fd3833b649f9952e6e8b41b0d7a7bcbc9c5470ba76e14f4cfaa61ff7d8c6d9190de2cfa3036a3e36e5e0e7a2077f83e218767cb80edf1c9b9bbd173da8d3f9c76e7bde8ed5b9502928aeb206d7836052029725ccb55aea9203b9492ed0dc6a7922bcb5de373494555664642b37f83536654fc6abc7d6b989f8d00989152feacc42f52a2f68972098ff3423e7dfaa195aeb524c9204a4b2472650e688358623ccfa4545eb288651be62b8e24504804cac00411a2b31244a8dcb216a48b0238048265956cc513b038648466786b2e95d692a97e55eab8cd72a183526550cd61423d2fb4fcd0732cfc4d0ec341a2cc93d725717ae94cd2d1fc783cfa21121f9f2a122f8ef63f49120f07fd8fc984edc199c91c5b9d14a767c9f0f0e32de91f7049d4e15212b57b33782792c9453722fdb8c0cbbd02c87847fa67f3c121dca11f01d13fde0dfa2771d05f24383bae7a4ced8b409f492ede57835ae760dfed0cf63fcd615d06ca13e2ba8ee760db0b9dc07a445c1eb3824fc39252a0eebf8c21a47343c48c1b2c33607b61cc21af1a4c700323a053c99b9f0d4925f275b2da4fb99a428adda1441738ff24b62212764868daa187da5fb235648b7f5eba1db997770737bfefff58ba05a65adfc3d4c72995f43be6e5f93cfa70634627e36ecde467d659d73a56297b7d4601faf3c9f9814d4fe372b29c79cfa4d827bed830f5534672ca778d03b630245f0d49dd82659181844117088b6469b4ccefe265cd94351b1b38c41636dba1efc01ff2ac001cdcf6fc8e1de08ee5587ee0dad469b751e36773d66cfaad67387bbfbe8b9c9a6e5d6855919dc2d4eeae5a0d5928d697d5b521bc199675fdf025f555e5b500d4892a43546070e83b69c6b73a8e1df9be305d0cd633f24cbe3566a9aa3a55615a65990a92fbbaf9e475b584a17e66045ada55f5898a2261ea6039ba45095bfd4e72ceb5dd57d2da299aea00b4afaf651d45ffa81888431a59194d18172cc3623bba75a83fe8e292957996ea0df7ba26aed5af1aad0fea2286d3b4aca6ad5b197d3789543dbb7255348d1157bec01e0edbb6ef9076c7757d57f566498e676b01bb63b7901fb46cd3321dd357a48c7370114ea0f454d44469a1b1bdc9035e3393035641be50e0d46db166d5f416322fd356994dbb69cafca592d0dad5f78d55e9bbeeb97f24499555b646704be50aaf9fa872dd64fd359daa5902120510d3753dff1c169832f819adeaa822813204022d445522be72dfefdcb6691cbfb94fda2d4a062d89b6b8ee099ed4ff4f6eb2bebaca9c081aa52dbae8464fe613a93eaf60f7ea9b8dce1cba47d3815c2b8174558bd51dcb9f306685cfffd018a9e4cf19b346fdef84e6718dfbaa7e7ad198d7f0d38bc6bc8a9f1e5714afeaa7178d790d3fbd68ccdfe6275578acbf97589d66e78dfe5c347d5c4295b4e2b22e5a254c9554f527a0cd97c0c71f602cd735f5b719fddaae8b9d4d9d202fc6a682a590aceb07e5bf4ab93c65
3	1	20261231-073617-a3d4	2026-12-31T07:36:17+00:00	d7139d218538e7ff98a4f761c2747a7622a0e98e	\\x789cdd5a7b53dbba12ff2abef9e73ece2123c9769c30d33b13421b52082d25e5116e274796655bc4af6bc984c0f4bb5f49761e04521e87d3d03bcc3091b45aad767fbbd2ae7c5b635e6ddba821801a1099700b3866033a5bd8f4acdaef468de4140bea8db098516d41b465c20170b6cdc636747e03601b00452a701e504de652e05bd86eda663942d238667ac473a0d9f21094434deaf87eab892ddf6940821ccbc14e03210c68ab49f5ac90923197b32e6e6b098ea99a1fb144cc38e244497e51e3a1ea512375f9f39bfc9de19cd35cd10b7aade9c74c13cfe70b16d3b45022254514c90e1c4df0542d26f282aab62f34878b929f08b520b57fd5b3a95e824c34bfba624693ab19a58f5934a2d74c8c48ea513d07aafe9c6669beb49c5bb0c85b34e5b054b32287b215d338cda7a3d8956d0bb41ab28b9334d30a988469a4b5233778c548b9845ac1a57e9a6b929a96988c7140172b044c84853bd23a5d12439205795a68e5f838e2f4fbefc642db45c2ee693b9b8a304d4cd5bd15abff8a48502e56343fef5ed2be6af31fab5f0bb156ff6b347f511b0c55f3eba053fbf6ff67061ea7637a0ff511a599ea848f403e15a11c787da56f4ecf0bcd78ae1e939147dc554a43069e5210ec4df590f26bddc5459acdf72825c1da5cbab9b4b3a2d46625f0427526a883efaf6968c50b735ec4996069a2f6775b939c1231e294a489a77a1a4011497792447c94d17c2430576c4d25342738a34bd45242ad724f46e3a56e25c2770da23c2bca7562cca5c1250d55f200ad66ea553a2ecf050f01072107b72028ed901639d1dbcee925254a661d7db14b234d4f7dd95bd37be59a8ef80412d0f41d53fee10674e519d06c382de4921634a1e35a889acd262ed52848a8260dbb513c646d7170ea655e67273c300f53d76c17646f1c9cb3d60deeb62607c98edd89a362d83db17add0fd161fc7ed2bfec150797efe170d0b7fae828e80fda93c3cb23d061401c1cdfe1b3bf3fe579afdbbb2228bc221d7b428fb2f651a72dfac713d8ebf0eb83ddafc1d1fbf67eaffb251ab21db9663421b01593f824dadffb72e5753ff0fd41ba7f70dc0e7a9d9de9f0ec0b24b11578dd16383f9d049f2f41703868cb757e307e94061d365f2393fcd3e1e907448fc37c381d373ac1bb77daf3a38297be29a18d1b1e9548c2b6a72d52c8a0902b90d73a214e025a2952eb918769a68eacf28054f640f2a774ae1c8b7409e069ce0296a81999ec3072fadf42c66a03cd6d1bc93b803b2ded7ec5e8a40c29d2bd78aaa74df23409b65c1ae22b96ea317a9d4924c86979112d398684a3cf3c9a90a53e89c3b1242c8f87ca01935468f8f4c4dfb9e1e794ca7f696cd8c0f84f810026bf1b92c2b0eb351d2a4bb0365d62011f355cb7e1de056be53c8f40f539b7933f01d5a3eb3e3abc1cc60aaa61783838ba1e0e821741f5703a0112aae6c1ee91826a20f9c7bd6e747386c2e8fc6c68ef7745a220da6b2b98ed8c87a7e7013e3bf487a770e2ed8dd3f3f8c30d4627e02118bbdd9362bffb312448445e671c7c1e80a0df4ef35e47d2ed7d8cbcbd93a9cb76f8f0d45af0396eb73e1fb7a70fc016ba0463dcc40800b202db766254f631448885a14e15ea19b3dbc77a2c43f0089815cfe996abe0251e807220afb677605c317825e82e43137b7ecbf301f21bb879179a3ebb7e7bb03cb2ce6f3e5c7eda3d7fdb1194b561bffdec087acf160b287e4dbc94f26de303bb2e830e0f5996b124900835e83526229aca18f4e742ec734ec415c446d8f35642ef33300bea8efd00666fe77b515da3a50dcdee59c7b26b7b5b8ffacc17f3cd96373ee985107efbbe0efac4f409685102886ddf857e5c089cbcc1a0fcde1eee9ea34f8397a1ff0d06e55006e5c943770944a52229362d68ad7802e3231d3db78d3f722a8a3c31229afca30ca5ff34debd33c01f862b2f9731e50f52fc4d513c2f7cabfc465ec7192fef947387a9a0fcaaaef0ccf0ed35a16bdb4d6a39d0fb3530dcbee9c7efe1a741ff65117c3a3125866f0e76c902c37b87293edb91381e4e87a75fd32a0a679f824722300381c2a78cfac03bfb58f424fe7bbb56abb7db9b4839ef45778c888aecd37ec79a68bed24f163e7422c8de177bc9071e8cf0d026b66361d872d17d5c87145f2de17a1c18ff7e67209936dd47b41a2b877e0ce5c62f8364e422894f198b1b00fe3209dd9771ff7238feb43b7ed360ee30be6eec49c17ef5c64ca8db941a469ee3be20d15b81e48f133df8e4442fa7414e39af60f257845a64230ffa1e00267a0a40e55a224fa3cd22349e87de5f15a13a146f1ca5354c08cd24a0b614fa66287b066845488d2e137b856bb4b3ec2f8da9ba62782d55e1e9f2d9c522d5a336a6b6496d7837bb54734778b488a81e1532d5d58ad105cf252ff07dcf6ef89669dbd87f3213318dee30b11bd0c6a0e59306769fca24498d92cc98ca9c7989598bd8ae8fa0633508becbcc2bb288912a975e701a48537099401844e3c0c0dc58cebceaa5063991695652beae946f0b5beaf06465d9b7ea5179085f6ab358d7977509ba48121d086eab6726c54ad545094e3ce649a96675669c4931b5a954eb0a476cf63b4a392f73998b4a3365528ebe7d531553093726c969226620f018172c216219142542347d72c5f23489cb09b765f5bb623f2b6a7cd61b31cc3a8475543e5a947b539aab7a67a80c4621e6da7f4883f84de4985eb365598ea55f61a2948ce704a8856cecb836021098c0d1896a98cab48d4498730d121c67a56e2f539757d92a97ba72d36bad9cea01acbc948cae68aebd50ce047554070a113aceced3bfdbdaacc83d7f5d7bc9b5372f92b9069758cef4f58a2ce7cf29afc87375e7cf39819eb8f35760796fe72fe3a91f84a4fbb8326a576f160fa18050267f06b3442f8b649e24a3a98f8b48fc60bfcf9cb6781c7b749e925be40c4795c4d5bbc7bd378e7b3b996f5d1f7d98c5cb8e523e66d5caf713911672f6ec5dba3cecca77a83284554c64ecacc8aa5799270833d3cf9b1066aef59f29cd6a797fa3765a2bcc4fb09362f234613662a7d5faea46edb456984dd869ad301bb1d36a6176a3765a2bcc26ecb456988dd869b5f8b8d9f3699d303fc14e8b4f631e956623865aadad6dd4506b85d9c44562ad309b71a89512d3862f7c6b84d9cc856f8d303fcd4eba2630ff680936ea2a9757df6c8d560b39392db8aacecc6ef4fad65f7e87b5f81c6ff52b2868992d58878e836c07582af92f13626f366391caab0db29160b1cc2aaacce77fea133d58
\.


--
-- Data for Name: pins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pins (repository, commit, tip, pack) FROM stdin;
1	f54f75b9a38dfb87c413ab63f277409e70c69774	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003910e789c9d8b410ac2301045f73945f68224d336938088e0d64b4c92195ba8ada4a3e7b7f408febf78f01f5f1bb38520220c1932418f033a0c523c006240119780a54f09bc7953e3456dd96d7151b0db4bc1e78a3e064c904bf29dc7dc03773192a18f8e6bb30faa959b55de74b39703b7f9d8ced3f2a579aa57eb3145743004674f6e8f29ebeb35a9f29f77731f6979b2f9019e9343aaa509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950c5cfe0285f6edea671e679e9be5b03eee798fd10c3ea89292d4e2927898bad2477ebfaf3cbc55c6faeceebd0d6e5d120fd80fe901006e39396fba08789c4b494d5328cec82c288e4f2b4a4dd528c92f49ccd1b4e2520082a2d492d2a23c05b090829dad82a9011717570a507d66717c466a6259a546763aaad2ec74903a232475a9b90525951a4989c5d9a925a86a7352f360e20ab6b60a865c00c0d52a3501d9e2105828da63fef12256f21f66ef371ae0f1
1	cfc1c08f73737a61bd7186792bc91317b42e388a	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000000029d08823bd8a8eab510ad6ac75c823cfd3ed31e
1	3d4dd4400d88b7a39d29204e0544f55556619d4c	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003910e789c9d8b410ac2301045f73945f682649226330111c1ad979824135ba8ada4d1f35b7a04ff5b3c78f07b13d1ce072b0435d41870f026424d2cd14783252532942a41cea2dedc64e93ad70cd95045b7c3015241a080d1a61cc101a6c18a2362c59f3eae4d3fb81469bacbd6377d39749b8f769e962fcf53b96ac04868ac0f469fcc3e95d7d76bea5dfebcabfbc8cb53d40fd9da4411a509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950cbe6a37e63e319dfdc77461eed13553a74e7ab5fa8c2a5449496a71493c4c5de923bfdf571ede2a637d76f7de06b72e8907ec87f400f8ae3c1eb908789c4b494d5328cec82c288e4f2b4a4dd528c92f49ccd1b4e2520082a2d492d2a23c05b090829dad82a9011717570a507d66717c466a6259a546763aaad2ec74903a2384b2d4dc82924a8da4c4e2ecd41254a539a9793071055b5b05032e009cd32a041308713a94c78c95afbfacebdfe7521ae88f5516
1	fed80c2fe794ac938b37340e54d3dcc93ce55d27	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003910e789c9d8b410ac2301045f739c5ec0599246d260111c1ad97984e26b6505b49a3e7b7f408fecd83c7fbadaa02a65238522f24b968efc93b1b2930398f282978514e0e3bf3e6aa4b0329620563a1bd240e76c86463a0e40649d65b1a3aa73e4636fc69e35ae1c1396b85a65bdbe072e0361fee3c2d5f9ea77c054b2912ba3e209c709f91f5f59a5ad33fefe63ef2f254f303977643a2a509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950ca28f9b2f5de0bcfe40bdc2a53f70634f759753bc135449496a71493c4c5de923bfdf571ede2a637d76f7de06b72e8907ec87f400aa603a55b908789c4b494d5328cec82c288e4f2b4a4dd528c92f49ccd1b4e2520082a2d492d2a23c05b090829dad82291717570a507966717c466a6259a546763aaacaec749032230384bad4dc82924a8da4c4e2ecd41254b539a9793071055b5b05032e00a0ae2a0442e57ceaa71c708987992b6aadd312dd3d024dfb
1	e1dee86264e5b59bdd1e0c5d0a18455792169d7f	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003940e789c9d8b4b0a02311005f73945f682e4df09887800975ea0d3e968609c914c14bcbdc31cc1578b8282373ab3cca44a4c50bc0ec8d5713606ab01b29c885c6470457bb6285ed8791e922a6952b182ddc0a073011d0324932969ab213bc3364614f81e8fa5cb2b96c25d0e5ec72a4fbb2ed3de8e6dfee0d4ca596a481194f1c1cb83da2668793edb18fce75ddcfa57e21ddb2c7e425a45e0a509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950c176dce6f4a28b7087bf7d7f1fd946ae325cab98137a14a4a528b4be261ea4a1ff9fdbef2f05619ebb3bbf736b875493c603fa40700d50b3b3ebc08789c4b494d5328cec82c288e4f2b4a4dd528c92f49ccd1b4e2520082a2d492d2a23c05b090829dad82a9011717570a507d66717c466a6259a546763aaad2ec74903a23033d2495a9b90525951a4989c5d9a925a8aa7352f360e20ab6b60a065c0009042a921e180acac7e52d3cc0c7ad2e86cdb2ffe3540e75
1	34b29f8aff8513c62ff4a74facd87081e9d15592	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003910e789c9d8b410ac2301045f73945f682649226938088e0d64b4c26135ba8ada4d1f35b7a04ff5b3c78f07b13d1a10c42c9581226f0de0dc811244129116366acb9268f2cea4d4d96aeb932b08915dd0e05c80521064c3673020798072b2e4652f4e9e3daf4834a91a6bb6c7dd39743b7f968e769f9d23c95ab064c118df5c1e893d9a7787dbda6dee5cfbbba8fb43c45fd004dfd449ba509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950cf23c065b3fe4e795df782bb057f86597862ec7e745502525a9c525f13075a58ffc7e5f7978ab8cf5d9dd7b1bdcba241eb01fd203008a7b39eeb908789c55ca410a80201046e1fd9ce25fda2e8236915d458c460bcb42a7a0db1741506ff9f80676c8e3b465e312b39255ec5c3484bbc4b2a78867a1d3a84b221a6e3f6533b23d4e15fc9f068f16d587f1b2c9a97a9b03cb9fce1cdf0fad51d205997b29f5afa4c214ac0750fb35a94a3d6fc3a835c9613d54
1	f3816f737255d433ce68001d8bd77b7ec6a805ab	cfc1c08f73737a61bd7186792bc91317b42e388a	\\x5041434b0000000200000003910e789c9d8c4d0ac2301085f739c5ec05c94f9b998088e0d64b2499892dd456d2e8f90d3d82ef2d3ef8e0bd5645606057d8106527a443071115191d5ac6e047111786e45d50ef58656d904b36595341d71bbd498c863c069b7230ce601aacf48fa8e2a74d5b854764960a4df6b6c3e5c06d39dc795ebf7199f90a0603a1b6a3d770d23d2a6fafd7dc9afc3957f729ae4f513f8d124399a509789c33343030333151c8494c49492dd22bc9cfcd6158dbf1a84d297bc9921e459350ce204da11a8f447343a8b2ccbc12bde20c86ae07ccbb59cfaf907433d6b04a5e7c5be8eda483b15025c519f9057a05950cb3d3b945d42d3cdfdd3edbf0cefd91547ef94bed93502525a9c525f13075a58ffc7e5f7978ab8cf5d9dd7b1bdcba241eb01fd203009b963a63bc08789c4b494d5328cec82c288e4f2b4a4dd548cccd2fcd2bd1b4e2520082a2d492d2a23c058898829dad82a9011717570a504766717c466a6259a546763aaadaec74903a232475a9b90525951a4989c5d9a968e6e6a4e6c1c4156c6d150cb80035e32b14c9e9b7009afde2f539afdf00fec7247cb218b58b
\.


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.plans (number, repository, id, measurement, adopted_at, body) FROM stdin;
1	1	347465ea01e8	20261231-073552-4f7b	2026-12-31T07:36:00+00:00	{"id": "347465ea01e8", "rungs": [{"check": "unit", "timeout_s": 20.0, "reason": "Kept: one check that executes the code always stays.", "provisional": true, "fingerprint": "59aadb7ec06155a7", "unique": {"k": 1, "n": 3, "unit": "seed", "rate": 0.28571428571428575, "low": 0.0, "high": 0.869916309559531, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 2.8823529411764706}, "seeds_needed": null, "part_of": null}, {"check": "lint", "timeout_s": 20.0, "reason": "Kept: it is marked `always`.", "provisional": true, "fingerprint": "7b5aae7af02e0093", "unique": {"k": 0, "n": 3, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.7120124274039777, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 2.8823529411764706}, "seeds_needed": null, "part_of": null}], "deferred": [{"check": "smoke", "timeout_s": 20.0, "reason": "Deferred: it would add 0.90 s to an attempt, for no extra catch in 3 defects.", "provisional": true, "fingerprint": "fc4feaec1da26cd9", "unique": {"k": 0, "n": 3, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.7120124274039777, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 2.8823529411764706}, "seeds_needed": null, "part_of": null}], "measurement": "20261231-073552-4f7b", "host_class": "sample", "assumptions": {"agent_seconds": 60, "attempts_per_task": 3, "escape_seconds": 0.0, "budget_seconds": null}, "adoption": {"decision": "first", "reason": "This is the first measured plan, so it is adopted.", "leaving": []}, "gate_seconds": 0.0, "predicted": {"attempt_seconds": 0.2241440459586903, "passing_seconds": 0.15060339377033938, "task_seconds": 180.67243213787606, "caught": {"k": 1, "n": 3, "unit": "seed", "rate": 0.28571428571428575, "low": 0.00624337210445125, "high": 0.9105298495686557, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 2.8823529411764706}}, "configured": {"attempt_seconds": 1.1285527494907026, "passing_seconds": 1.2832769918343585, "task_seconds": 183.3856582484721, "caught": {"k": 1, "n": 3, "unit": "seed", "rate": 0.28571428571428575, "low": 0.00624337210445125, "high": 0.9105298495686557, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 2.8823529411764706}}, "held_out": null, "flips": [{"assumption": "agent_seconds", "down": null, "up": null, "reason": "agent_seconds is 60: no factor up to 1,024 either way changes the plan."}, {"assumption": "attempts_per_task", "down": 0.37729110689835577, "up": null, "reason": "attempts_per_task is 3: at \\u00d70.377 (1.132) the order becomes lint, unit."}, {"assumption": "escape_seconds", "down": null, "up": null, "reason": "escape_seconds is 0: no factor up to 1,024 either way changes the plan."}], "blend": [["mutant", 0.5714285714285714], ["fix", 0.42857142857142855]], "search": "exact", "order_reason": "This order is the quickest: 0.22 s an attempt, against 0.23 s for the same checks as configured.", "limits": [{"check": "lint", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "7b5aae7af02e0093", "reason": "Its limit is the floor of 10 s, doubled as it has 6 passing runs and a p95 takes 59."}, {"check": "unit", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "59aadb7ec06155a7", "reason": "Its limit is the floor of 10 s, doubled as it has 6 passing runs and a p95 takes 59."}, {"check": "smoke", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "fc4feaec1da26cd9", "reason": "Its limit is the floor of 10 s, doubled as it has 8 passing runs and a p95 takes 59."}], "notes": ["With under 5 clusters of defects there is no held-out cost."], "settings": "0aee98adca04236d", "provisional": true, "recorded_tasks": 0, "resident": null}
2	2	ddbb9680b601	20261231-073612-64dc	2026-12-31T07:36:32+00:00	{"id": "ddbb9680b601", "rungs": [{"check": "unit", "timeout_s": 20.0, "reason": "Kept: one check that executes the code always stays.", "provisional": true, "fingerprint": "59aadb7ec06155a7", "unique": {"k": 1, "n": 2, "unit": "seed", "rate": 0.4, "low": 0.0, "high": 0.9661916854495421, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 1.923076923076923}, "seeds_needed": null, "part_of": null}, {"check": "lint", "timeout_s": 20.0, "reason": "Kept: it is marked `always`.", "provisional": true, "fingerprint": "7b5aae7af02e0093", "unique": {"k": 0, "n": 2, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.8253572870003212, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 1.923076923076923}, "seeds_needed": null, "part_of": null}], "deferred": [{"check": "smoke", "timeout_s": 20.0, "reason": "Deferred: it would add 0.81 s to an attempt, for no extra catch in 2 defects.", "provisional": true, "fingerprint": "fc4feaec1da26cd9", "unique": {"k": 0, "n": 2, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.8253572870003212, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 1.923076923076923}, "seeds_needed": null, "part_of": null}], "measurement": "20261231-073612-64dc", "host_class": "sample", "assumptions": {"agent_seconds": 60, "attempts_per_task": 3, "escape_seconds": 0.0, "budget_seconds": null}, "adoption": {"decision": "first", "reason": "This is the first measured plan, so it is adopted.", "leaving": []}, "gate_seconds": 0.0, "predicted": {"attempt_seconds": 0.20325333333333334, "passing_seconds": 0.175, "task_seconds": 180.60976, "caught": {"k": 1, "n": 2, "unit": "seed", "rate": 0.4, "low": 0.007814680722932121, "high": 0.982606482930789, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 1.923076923076923}}, "configured": {"attempt_seconds": 1.0320598795480564, "passing_seconds": 1.2754883380618185, "task_seconds": 183.09617963864417, "caught": {"k": 1, "n": 2, "unit": "seed", "rate": 0.4, "low": 0.007814680722932121, "high": 0.982606482930789, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 1.923076923076923}}, "held_out": null, "flips": [{"assumption": "agent_seconds", "down": null, "up": null, "reason": "agent_seconds is 60: no factor up to 1,024 either way changes the plan."}, {"assumption": "attempts_per_task", "down": 0.3554731505422914, "up": null, "reason": "attempts_per_task is 3: at \\u00d70.355 (1.066) the order becomes lint, unit."}, {"assumption": "escape_seconds", "down": null, "up": null, "reason": "escape_seconds is 0: no factor up to 1,024 either way changes the plan."}], "blend": [["mutant", 0.4], ["fix", 0.6]], "search": "exact", "order_reason": "This order is the quickest: 0.20 s an attempt, against 0.22 s for the same checks as configured.", "limits": [{"check": "lint", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "7b5aae7af02e0093", "reason": "Its limit is the floor of 10 s, doubled as it has 5 passing runs and a p95 takes 59."}, {"check": "unit", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "59aadb7ec06155a7", "reason": "Its limit is the floor of 10 s, doubled as it has 5 passing runs and a p95 takes 59."}, {"check": "smoke", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "fc4feaec1da26cd9", "reason": "Its limit is the floor of 10 s, doubled as it has 7 passing runs and a p95 takes 59."}], "notes": ["With under 5 clusters of defects there is no held-out cost."], "settings": "0aee98adca04236d", "provisional": true, "recorded_tasks": 0, "resident": null}
3	1	b5297166ff3b	20261231-073617-a3d4	2026-12-31T07:36:33+00:00	{"id": "b5297166ff3b", "rungs": [{"check": "unit", "timeout_s": 20.0, "reason": "Kept: one check that executes the code always stays.", "provisional": true, "fingerprint": "59aadb7ec06155a7", "unique": {"k": 2, "n": 6, "unit": "seed", "rate": 0.2884097035040431, "low": 0.0, "high": 0.8544504853852413, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 3.2274485895842613}, "seeds_needed": null, "part_of": null}, {"check": "lint", "timeout_s": 20.0, "reason": "Kept: it is marked `always`.", "provisional": true, "fingerprint": "7b5aae7af02e0093", "unique": {"k": 0, "n": 6, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.6891583701243448, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 3.2274485895842613}, "seeds_needed": null, "part_of": null}], "deferred": [{"check": "smoke", "timeout_s": 20.0, "reason": "Deferred: it would add 0.90 s to an attempt, for no extra catch in 6 defects.", "provisional": true, "fingerprint": "fc4feaec1da26cd9", "unique": {"k": 0, "n": 6, "unit": "seed", "rate": 0.0, "low": 0.0, "high": 0.6891583701243448, "method": "clopper-pearson-upper", "confidence": 0.95, "effective_n": 3.2274485895842613}, "seeds_needed": null, "part_of": null}], "measurement": "20261231-073617-a3d4", "host_class": "sample", "assumptions": {"agent_seconds": 60, "attempts_per_task": 3, "escape_seconds": 0.0, "budget_seconds": null}, "adoption": {"decision": "kept", "reason": "Nothing changes: this measurement chose the same ladder.", "leaving": []}, "gate_seconds": 0.0, "predicted": {"attempt_seconds": 0.1692879148150846, "passing_seconds": 0.1223971266002845, "task_seconds": 180.50786374444527, "caught": {"k": 2, "n": 6, "unit": "seed", "rate": 0.2884097035040431, "low": 0.009235434790006547, "high": 0.8968260453333041, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 3.2274485895842613}}, "configured": {"attempt_seconds": 1.080275852492901, "passing_seconds": 1.2003846489700454, "task_seconds": 183.24082755747872, "caught": {"k": 2, "n": 6, "unit": "seed", "rate": 0.2884097035040431, "low": 0.009235434790006547, "high": 0.8968260453333041, "method": "cluster-adjusted", "confidence": 0.95, "effective_n": 3.2274485895842613}}, "held_out": {"attempt_seconds": 0.17895547995434785, "passing_seconds": 0.1223971266002845, "task_seconds": 180.53686643986305, "caught": null}, "flips": [{"assumption": "agent_seconds", "down": null, "up": null, "reason": "agent_seconds is 60: no factor up to 1,024 either way changes the plan."}, {"assumption": "attempts_per_task", "down": 0.3632569989622632, "up": null, "reason": "attempts_per_task is 3: at \\u00d70.363 (1.09) the order becomes lint, unit."}, {"assumption": "escape_seconds", "down": null, "up": null, "reason": "escape_seconds is 0: no factor up to 1,024 either way changes the plan."}], "blend": [["mutant", 0.5390835579514824], ["fix", 0.40431266846361186], ["rejection", 0.03773584905660377], ["attempt", 0.018867924528301886]], "search": "exact", "order_reason": "This order is the quickest: 0.17 s an attempt, against 0.18 s for the same checks as configured.", "limits": [{"check": "lint", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "7b5aae7af02e0093", "reason": "Its limit is the floor of 10 s, doubled as it has 15 passing runs (6 in real attempts) and a p95 takes 59."}, {"check": "unit", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "59aadb7ec06155a7", "reason": "Its limit is the floor of 10 s, doubled as it has 9 passing runs (7 in real attempts) and a p95 takes 59."}, {"check": "smoke", "host_class": "sample", "timeout_s": 20.0, "provisional": true, "fingerprint": "fc4feaec1da26cd9", "reason": "Its limit is the floor of 10 s, doubled as it has 16 passing runs (5 in real attempts) and a p95 takes 59."}], "notes": ["Waits rest on few timed runs: unit 2."], "settings": "0aee98adca04236d", "provisional": true, "recorded_tasks": 0, "resident": null}
\.


--
-- Data for Name: pulls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pulls (repository, number, rejected, active_at, body, awaiting) FROM stdin;
1	4	t	1798702582	{"number": 4, "title": "Change", "rule": "branch:codex/", "head": "f3816f737255d433ce68001d8bd77b7ec6a805ab", "open": true, "active_at": 1798702582.0, "heads": [[1798702567.0, "f3816f737255d433ce68001d8bd77b7ec6a805ab"], [1798702576.0, "f3816f737255d433ce68001d8bd77b7ec6a805ab"], [1798702582.0, "f3816f737255d433ce68001d8bd77b7ec6a805ab"]], "trusted": ["comment-1036", "review-1018"], "rulings": [], "rejections": [{"commit": "f3816f737255d433ce68001d8bd77b7ec6a805ab", "at": 1798702582.0, "by": "reviewer", "reason": "style", "note": "", "quiet": false, "withdrawn": "reviewer retracted it", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "seed": "ffd56f4355af", "trouble": null, "objections": [{"kind": "changes_requested", "at": 1798702576.0, "by": "reviewer", "key": "review-1018", "words": "/ladder reject style", "link": "http://127.0.0.1:37755/acme/shop/pull/4#pullrequestreview-1018", "path": ""}], "answer": null}], "unclear": null, "inherited": null, "merge_commit": null, "catches": {}, "control": null, "checked": "f3816f737255d433ce68001d8bd77b7ec6a805ab:push:21621683a126af8b", "unrun": null, "awaited": null, "said": {"rejections": "e82f23c411dc59db"}}	0
1	3	t	1798702574	{"number": 3, "title": "Change", "rule": "branch:codex/", "head": "f54f75b9a38dfb87c413ab63f277409e70c69774", "open": false, "active_at": 1798702574.0, "heads": [[1798702565.0, "f54f75b9a38dfb87c413ab63f277409e70c69774"], [1798702574.0, "f54f75b9a38dfb87c413ab63f277409e70c69774"]], "trusted": [], "rulings": [], "rejections": [{"commit": "f54f75b9a38dfb87c413ab63f277409e70c69774", "at": 1798702574.0, "by": "reviewer", "reason": null, "note": "", "quiet": false, "withdrawn": null, "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "seed": "5615a09fc6ab", "trouble": null, "objections": [{"kind": "closed", "at": 1798702574.0, "by": "reviewer", "key": "event-1016", "words": "", "link": "http://127.0.0.1:37755/acme/shop/pull/3#event-1016", "path": ""}], "answer": null}], "unclear": null, "inherited": null, "merge_commit": null, "catches": {}, "control": null, "checked": "f54f75b9a38dfb87c413ab63f277409e70c69774:push:21621683a126af8b", "unrun": null, "awaited": null, "said": {"rejections": "3ac75201ebc10796"}}	1
1	2	t	1798702573	{"number": 2, "title": "Change", "rule": "branch:codex/", "head": "fed80c2fe794ac938b37340e54d3dcc93ce55d27", "open": true, "active_at": 1798702573.0, "heads": [[1798702563.0, "fed80c2fe794ac938b37340e54d3dcc93ce55d27"], [1798702573.0, "fed80c2fe794ac938b37340e54d3dcc93ce55d27"], [1798702579.0, "fed80c2fe794ac938b37340e54d3dcc93ce55d27"]], "trusted": ["comment-1015"], "rulings": [], "rejections": [{"commit": "fed80c2fe794ac938b37340e54d3dcc93ce55d27", "at": 1798702573.0, "by": "reviewer", "reason": "wrong-behavior", "note": "It's free from 50 \\u20ac, not 5.", "quiet": false, "withdrawn": null, "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "seed": "d207227a910e", "trouble": null, "objections": [{"kind": "reason", "at": 1798702573.0, "by": "reviewer", "key": "comment-1015", "words": "/ladder reject wrong-behavior It's free from 50 \\u20ac, not 5.", "link": "http://127.0.0.1:37755/acme/shop/pull/2#issuecomment-1015", "path": ""}], "answer": null}], "unclear": null, "inherited": null, "merge_commit": null, "catches": {"fed80c2fe794ac938b37340e54d3dcc93ce55d27": "No check would have caught it. A test for it would."}, "control": null, "checked": "fed80c2fe794ac938b37340e54d3dcc93ce55d27:push:21621683a126af8b", "unrun": null, "awaited": null, "said": {"rejections": "f214ea145586339f"}}	0
1	1	t	1798702584	{"number": 1, "title": "Change", "rule": "branch:codex/", "head": "e1dee86264e5b59bdd1e0c5d0a18455792169d7f", "open": false, "active_at": 1798702584.0, "heads": [[1798702561.0, "3d4dd4400d88b7a39d29204e0544f55556619d4c"], [1798702570.0, "3d4dd4400d88b7a39d29204e0544f55556619d4c"], [1798702571.5, "3d4dd4400d88b7a39d29204e0544f55556619d4c"], [1798702572.0, "e1dee86264e5b59bdd1e0c5d0a18455792169d7f"], [1798702578.0, "e1dee86264e5b59bdd1e0c5d0a18455792169d7f"], [1798702584.0, "e1dee86264e5b59bdd1e0c5d0a18455792169d7f"]], "trusted": ["event-1013"], "rulings": [], "rejections": [{"commit": "3d4dd4400d88b7a39d29204e0544f55556619d4c", "at": 1798702570.0, "by": "reviewer", "reason": "regression", "note": "", "quiet": false, "withdrawn": null, "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "seed": "2b2def0c5601", "trouble": null, "objections": [{"kind": "reason", "at": 1798702570.0, "by": "reviewer", "key": "event-1013", "words": "", "link": "http://127.0.0.1:37755/acme/shop/pull/1#event-1013", "path": ""}], "answer": "e1dee86264e5b59bdd1e0c5d0a18455792169d7f"}], "unclear": null, "inherited": null, "merge_commit": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "catches": {"3d4dd4400d88b7a39d29204e0544f55556619d4c": "No check would have caught it. A test for it would."}, "control": "d252d1fd0032", "checked": "e1dee86264e5b59bdd1e0c5d0a18455792169d7f:push:21621683a126af8b", "unrun": null, "awaited": null, "said": {"rejections": "fb34e3c31f080efa"}}	0
1	5	t	1798702575	{"number": 5, "title": "Change", "rule": "branch:codex/", "head": "34b29f8aff8513c62ff4a74facd87081e9d15592", "open": false, "active_at": 1798702575.0, "heads": [[1798702569.0, "34b29f8aff8513c62ff4a74facd87081e9d15592"], [1798702575.0, "34b29f8aff8513c62ff4a74facd87081e9d15592"], [1798702581.0, "34b29f8aff8513c62ff4a74facd87081e9d15592"]], "trusted": [], "rulings": [{"commit": "34b29f8aff8513c62ff4a74facd87081e9d15592", "reason": "scope", "by": "operator", "at": 1798702575.001, "note": "", "withdraws": false}], "rejections": [{"commit": "34b29f8aff8513c62ff4a74facd87081e9d15592", "at": 1798702575.001, "by": "operator", "reason": "scope", "note": "", "quiet": false, "withdrawn": null, "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "seed": "ade5ae53e51e", "trouble": null, "objections": [{"kind": "closed", "at": 1798702575.0, "by": "reviewer", "key": "event-1017", "words": "", "link": "http://127.0.0.1:37755/acme/shop/pull/5#event-1017", "path": ""}], "answer": null}], "unclear": null, "inherited": null, "merge_commit": null, "catches": {}, "control": null, "checked": "34b29f8aff8513c62ff4a74facd87081e9d15592:push:21621683a126af8b", "unrun": null, "awaited": null, "said": {"rejections": "197e443d552e8202"}}	0
\.


--
-- Data for Name: repositories; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.repositories (id, name, git_url) FROM stdin;
1	acme/shop	http://127.0.0.1:37755/acme/shop.git
2	acme/plain	/tmp/ladder-sample/github/1000
\.


--
-- Data for Name: seed_decisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seed_decisions (repository, id, seed, body) FROM stdin;
1	fe180c40daa4397ef3e13433626f9255	ffd56f4355af	{"action": "retract", "reason": "Withdrawn: reviewer retracted it.", "by": "the GitHub App", "at": "2026-12-31T07:36:09.022510+00:00"}
\.


--
-- Data for Name: seed_packs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seed_packs (repository, base, pack) FROM stdin;
\.


--
-- Data for Name: seeds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seeds (repository, id, standing, detail, "position", body) FROM stdin;
1	adf9df02f6a8	active	""	2	{"id": "adf9df02f6a8", "source": "fix", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "adf9df02f6a8", "summary": "Undoes: Fix free shipping at exactly 50", "path": "shop.py", "line": 2, "operator": null, "origin": "cfc1c08f73737a61bd7186792bc91317b42e388a", "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": 0.75, "masked_tests": [{"path": "test_shop.py", "name": "Shop::test_fifty", "lines": [10, 11]}], "note": ""}
1	c3fc09ec0c55	active	""	3	{"id": "c3fc09ec0c55", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjE5ZDY2OTYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSAhPSAwCg==", "cluster": "62e61cea3414", "summary": "is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`", "path": "shop.py", "line": 10, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	de66f17f631c	spare	""	11	{"id": "de66f17f631c", "source": "mutant", "label": "control", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjcwZDhhMTkgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw0ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKKyAgICAjIEtlZXAgdGhpcyBpbiBzdGVwIHdpdGggaXRzIGNhbGxlcnMuCiAgICAgcmV0dXJuIHRvdGFsID49IDUwCiAKIAo=", "cluster": "64363c26f3b1", "summary": "ships_free: `# Keep this in step with its callers.` added", "path": "shop.py", "line": 2, "operator": "comment-edit", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	77ea8273b047	stale	"The code that it edits has changed, is gone, or is excluded."	12	{"id": "77ea8273b047", "source": "mutant", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjVhY2FjZGIgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID4gMjAKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "a15c574a19b2", "summary": "is_heavy: `return kg >= 20` becomes `return kg > 20`", "path": "shop.py", "line": 6, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	9c5bf21746ca	duplicate	"The same change as adf9df02f6a8."	10	{"id": "9c5bf21746ca", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "64363c26f3b1", "summary": "ships_free: `return total >= 50` becomes `return total > 50`", "path": "shop.py", "line": 2, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	5615a09fc6ab	unrated	"no reason yet"	9	{"id": "5615a09fc6ab", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjBhNGYxMDcgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSA9PSAxCg==", "cluster": "7facf53cbb02", "summary": "Change", "path": "shop.py", "line": 10, "operator": null, "origin": "pull request 3", "labelled_by": "reviewer", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	2b2def0c5601	active	""	5	{"id": "2b2def0c5601", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjRkMjZkODkgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID49IDIKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "1ceb837a2d7b", "summary": "Change", "path": "shop.py", "line": 6, "operator": null, "origin": "pull request 1", "labelled_by": "reviewer", "reason": "regression", "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	d207227a910e	active	""	0	{"id": "d207227a910e", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjE1ZTM4M2QgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPj0gNQogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "60a6debaca5d", "summary": "Change", "path": "shop.py", "line": 2, "operator": null, "origin": "pull request 2", "labelled_by": "reviewer", "reason": "wrong-behavior", "expected_rule": null, "confidence": null, "masked_tests": [], "note": "It's free from 50 \\u20ac, not 5."}
1	ffd56f4355af	unrated	"style"	8	{"id": "ffd56f4355af", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjliNjcwYjEgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKLWRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKK2RlZiBzaGlwc19mcmVlKGFtb3VudCk6CisgICAgcmV0dXJuIGFtb3VudCA-PSA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "6d997525a06a", "summary": "Change", "path": "shop.py", "line": 1, "operator": null, "origin": "pull request 4", "labelled_by": "reviewer", "reason": "style", "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	ade5ae53e51e	unrated	"scope"	7	{"id": "ade5ae53e51e", "source": "rejection", "label": "defect", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLjFmMGMzMGIgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnIDwgMjAKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "47491da9f2da", "summary": "Change", "path": "shop.py", "line": 6, "operator": null, "origin": "pull request 5", "labelled_by": "operator", "reason": "scope", "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	d252d1fd0032	active	""	6	{"id": "d252d1fd0032", "source": "rejection", "label": "control", "base": "cfc1c08f73737a61bd7186792bc91317b42e388a", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGFlNmEwMjIuLmQxM2NjZmIgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwCisgICAgcmV0dXJuIGtnID49IDIwLjAKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToK", "cluster": "1ceb837a2d7b", "summary": "Change", "path": "shop.py", "line": 6, "operator": "accepted-revision", "origin": "pull request 1", "labelled_by": "the GitHub App", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
1	d81b558e471d	active	""	4	{"id": "d81b558e471d", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjAzMmE1OTMgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMyw3ICszLDcgQEAgZGVmIHNoaXBzX2ZyZWUodG90YWwpOgogCiAKIGRlZiBpc19oZWF2eShrZyk6Ci0gICAgcmV0dXJuIGtnID49IDIwLjAKKyAgICByZXR1cm4ga2cgPiAyMC4wCiAKIAogZGVmIGlzX2VtcHR5KGJhc2tldCk6Cg==", "cluster": "a15c574a19b2", "summary": "is_heavy: `return kg >= 20.0` becomes `return kg > 20.0`", "path": "shop.py", "line": 6, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
2	c3fc09ec0c55	active	""	0	{"id": "c3fc09ec0c55", "source": "mutant", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjE5ZDY2OTYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSAhPSAwCg==", "cluster": "62e61cea3414", "summary": "is_empty: `return len(basket) == 0` becomes `return len(basket) != 0`", "path": "shop.py", "line": 10, "operator": "comparison", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
2	de66f17f631c	active	""	1	{"id": "de66f17f631c", "source": "mutant", "label": "control", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLmY3ZmQwMTQgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw0ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKKyAgICAjIEtlZXAgdGhpcyBpbiBzdGVwIHdpdGggaXRzIGNhbGxlcnMuCiAgICAgcmV0dXJuIHRvdGFsID49IDUwCiAKIAo=", "cluster": "64363c26f3b1", "summary": "ships_free: `# Keep this in step with its callers.` added", "path": "shop.py", "line": 2, "operator": "comment-edit", "origin": null, "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
2	adf9df02f6a8	active	""	2	{"id": "adf9df02f6a8", "source": "fix", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjQ4YzFjODYgMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtMSw1ICsxLDUgQEAKIGRlZiBzaGlwc19mcmVlKHRvdGFsKToKLSAgICByZXR1cm4gdG90YWwgPj0gNTAKKyAgICByZXR1cm4gdG90YWwgPiA1MAogCiAKIGRlZiBpc19oZWF2eShrZyk6Cg==", "cluster": "adf9df02f6a8", "summary": "Undoes: Fix free shipping at exactly 50", "path": "shop.py", "line": 2, "operator": null, "origin": "cfc1c08f73737a61bd7186792bc91317b42e388a", "labelled_by": "ladder", "reason": null, "expected_rule": null, "confidence": 0.75, "masked_tests": [{"path": "test_shop.py", "name": "Shop::test_fifty", "lines": [10, 11]}], "note": ""}
1	8bc40f26bb6b	active	""	1	{"id": "8bc40f26bb6b", "source": "attempt", "label": "defect", "base": "d7139d218538e7ff98a4f761c2747a7622a0e98e", "patch": "ZGlmZiAtLWdpdCBhL3Nob3AucHkgYi9zaG9wLnB5CmluZGV4IGQxM2NjZmIuLjhhNTQxZTggMTAwNjQ0Ci0tLSBhL3Nob3AucHkKKysrIGIvc2hvcC5weQpAQCAtNyw0ICs3LDQgQEAgZGVmIGlzX2hlYXZ5KGtnKToKIAogCiBkZWYgaXNfZW1wdHkoYmFza2V0KToKLSAgICByZXR1cm4gbGVuKGJhc2tldCkgPT0gMAorICAgIHJldHVybiBsZW4oYmFza2V0KSA9PSAyCg==", "cluster": "1bcaaa8a200c", "summary": "An attempt that failed unit", "path": "shop.py", "line": 10, "operator": null, "origin": "empty-basket", "labelled_by": "gate", "reason": null, "expected_rule": null, "confidence": null, "masked_tests": [], "note": ""}
\.


--
-- Data for Name: session_grants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.session_grants (session, repository, may_label) FROM stdin;
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, kind, name, sealed, checked_at, expires_at) FROM stdin;
\.


--
-- Data for Name: summaries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.summaries (repository, plan, version, glance, document) FROM stdin;
1	3	0.2.0	{"day": "2026-12-31", "caught": "33%", "interval": "2 of 6 defects", "wait": "0.17 s", "harness_errors": 0, "saving": "0.91 s"}	\\x789ced5ceb8ee3b6157e1555bf3688c7202991920ca440d0a26d50a028d014f9b158289444d9cac892a2cbcc1a8b798e3e505face790bad963cf7a3dd3ac773313202b8bb773e7479e637fb09b78a3b632bc5375939585bda20b3b4bec95cd08139439f486788ea0de8d7412d75ed871ad64ab9250b67d9f1bca6e1cfa23f1568e5851ef5b42568460c772bbcdb053e251274818f5b9e32b2f4d035fbaa92768cc3cd7939e604c1215f80ac6342a2e8ba40122c4d259d85bd9b4aa0e1ba5802002cd6d5985b07e8374165d9e2feca84bd6aa0da781ae13d025f53cc63de2022f8ddc56398e7ffb6e61b7752673e8c5a0a1565d037c0caf60faa26c55633a824ce25b7cfe601772ab808bae00661676a25255d7385f0ac3140e0a6b10c8404fd3ca22917959c09b0ff62d2c055dec9558980956b6660656d763c8d239f85bd879798f0d24109e475d4a29e19e4f38ccb3c9d61b6cf208fc09e1bbbea082f82027d56e4ad4d97d96a36c50f8459a25aa88f522015fd82a4d55dc66772aec65f780f2add75921f32f80d449ae6194ab22410d9c4334f37d97041e71387189ebd08968123087bb8eeb05482277bd896a3f103e13c4e5c8a6b6a291ec38efd0266f64f20b3e241f67c059323074d7e77ec07d177cca9949feab6066a69b7ec673193a6d52aec33cea03e501ac4705e7339b02e7663420ae0b3408e7790c8925d9e7e097322bdae7522f78000ec15cdf1720ab39e9f09e39c27385e307cc3dc31f022a667fded38efc65527fafe4ad6a2088975d1debb8d9c7dc5afd829dcdc4b25b6f06d688668d9d628d4cbcccfcc0a5c010a50288e222f0f6cca6ac2a309b4ac9fafca034a3bc84d1b22deb6117d07b432873596f9b3d92e94832acd0d665fe31aa038f3f9bd0855dc2ee9ecb0a49c92703b90a2982f36dcb5b754d243d203890f10669da660da204fd19a31a461bf3aa2b8ebebc2dca7bc382b1d8b04ca7d133bf744ef1280efe469619f1c03305213e61c4f5fc598c0f1c9fc36bce99071d1cefd27df601a9de56325b8f002b07b28a7887b41b28d518e654d194758fcb2a4e4234741f88ad02ae9f03bd3b156b748fe133b645656736bc1e3f45bb3046e9e0027199277b0bd13316f2c5fe4243dbfe42e8ace08d67cd3e907a3e1b28b828db960962a961bd8dac0bd53421e0c5b23608533ff6081603035aff6d06269a0c0034acbb423fc759388ade682296791681956894fe01624c97b723ec94f76195cb029179dfd0d61d8817241aa6599164c5da9090e6f2761702d06d7ba80b62294cebdb77c0c7187c75a0b800f092a7b79da32eecf280719f3201e81d108cfb0251e500db5e09552761ec25f4c1198a048e1b78c211dc0b82df0ca65e27b14fc0d017d7fe8bc2cc4ba8e3810fdcc35ee078808e03e7536cf372487995949e848fdb0ee4ddbe62c797c28e132e1a36a48f4385e0c41eebfab33dd63dd863dd17840a78b0191632879c69a1a1ede350c17f3136ae112af4f2bd1c2b18083f070b067dbc628557ac7095c4be628557acf08a15ae0c2bd0537b38a564b6cf52eaf9fb3bad79f362900182cfec7ec17cda5b6e6c3fe38e81bc304f5f117e8017389196d7892464c45900a140a4a913a1097766f00793a09bd2726db65565077e0ddeaaed7ac812da7f5755bbb2208c5a7a88d56e646ba9f72aee802ef804efcb445932bf97bbc682a8bb6b96306155977719d28262366006585babbaaa7588b379206512792a2682722e3d5b7bdcafdd9979bfd3a99c5924e1ae0bcd9837e5cca54f44c39b0e3f5dba1702654d58c0ffd1368c922b59e3cde5e0d893bcfb5ba18fc93b6badacb1605fb85589f5b311eecf67c9d58bb894ca9329618a000a3894eb25db8af02114c39e4228731dd7f53f9b20dfcd21f2cc8a07fc7c5aac7fee8769d1de975d9e5832492c208d5860c6a5250b4bb6adda56edc24acbda2a4ab0f2b696562cdb78636585252c5c3b6ecfb3ef34765325554c13c9449c045f9b1eb620d9ae565b550c850c478a1d362544e338974d831cea980e6fe1630772ce4c60b5e51ae6982a108466b9d74513021b612b9b5ba415c37213cb4a4dbd75e7c322867e379549590d213851716642a37d0b1e66cf4ce31f65bb01d5417c93b87dac20a8a1ef4dfc414bd9281deb800765e56039aa462bc895bc83a13a1c2fec35e8ee80b20a4c2e8b5b038e7b9ee65d00e530df0ba8eb534e7c17b745900e4cb9d789310733874210c27c1774880299d56cf880fc88e70b075409218f790730ec4b4c8b3ff483d65d7d427a7489991c8f63700f5840e811e1d12523c401c1ba3e3008d4ba8f85078bbbc48789b8875921f675086fa3004d402c3c65781ef4069a8240938869ea4b2dcf11bec0831bd81fe193f07a274cf3ac329063727b6073dfe921acebac9f89355d353c8d3ebad71db746415618a25319039cb7ba0a43385d10e65a2a0347ad2dd831078fd69e8b486969e356bc4fc7a33833d042968e70189c4002d01663f07c9cb2c309903a67059b89f5dfffe839ac3760a9c1379a8ab286c86145c0c716e84230b0b0d0ae8e507610e93e2aa2fdfe48c5852282e0aeaf2040696fc7731dea398073253849c0215c31f7dde22d6c79efb1491b3ec3322501d19ffa02db66c507e00c8ee739609d01e10213ac1ef6e845a7dbf1cce7050c8297efe80fefdee146246b3c02d9ea3d300122d0e21b2bd8ec1f31501b916686855fbb2cc693deca4213879d7dbeadcbb5cc8aa6c5261f9a70971f63ba2958b364634d514747f86c9bb5fb90b98770c7f7b64708e412c03632f8438b46b2356810694df312a82e538b026c595849d981aa12241bfa6ce01fcaadde8f2d00fb8df54620748109f3410ecd3720141862c1d9c86af15c6cf1c0d8dfc1a1e0a5383c02f59fc16170c0a0770183035e7c290e8f80bde7e8501cb0c8cf65f1dd548469ff24c1706114187c5958a9bab790af444fb9d241c7624b5b7b59db9a43a54da452812f935812973922390e746b0831e074890e77e6a40acbe00e3585fd690bade5fd17501ff98516de7d0de58f5f5bf9da68fd61b40bcd59e1d50f5efde0f7e80706930e6a719f56cbe9c2bd00fe1c8772eaf84ec088985dbb13873110a3ef072e9814bfdcf07b52c37bc0c6f37be06b4b110cd0fc833dd8c9947bd11737da20ee55a6cde4316c3f3021fab409f159f001d3a70c228f03d08078ee5c09dc15be071a10dc137b59a74fac9e9c31a58f16034774ced1a3d3c651afa09fe4152fa19b3df2e73e7b4c2d8f0e44d7e9da338ec6d3da51a53c3ec01d35b4135aa133861806dec0a12e0885399e3b6e1cbad38596053077084e7bdf4a82737825ebac791c5bafca3130d323e35bb91ebe5f05dea17438da02043f48bdfff6968f0bee11f259950dd2e98a42e52667b935e77707d55b245922db3e7529ab2acffaeaf33b9967e6292f9bc64816337c32c430b4620fa6a6bd77696341e301efbe2e8bf54da436f22e2bcd9d7b8727216a9215f1584b7c0c157e56ad5d4dd81c6559ab351c259b1eebbccaf15239363184bba322ec73cd8f653864aee7b7b7f319db5dfeb23316a5659ead9d6a9f3d3366c7cb1ab09bd40973eda23a059e3002c70d4f069420fdf79b9dcef9f4e96cf0f22c563aa59764698a172798e6b39a4d5635615a2bf5a62d5b997fb3821e3716fcd5aaedeac2d26fad3f7e6771fcb2eeb7475bf076a584f883a9fe3c2b30ae101481f97e70c46021127341e8f974654db851f26ef7e676fd88a4db35aeca0ee9e95f3f494ce2d388735fb91e4de6c4a028cd25944e8a61aaff229296c78832ef8f9105efd4af5d0661d9d87caf6f73ce6af419025ce24ed56bd38e68d8809243d871cd67ed6d79074c57e355fef0a5e90f3db157cfc0a3efc27dfe9acf47df85fbcc24f5d80dccbb36d96ea062c095f8186ef5e5b32622dec892429bbed1d0a58061aeee7a2093cb6c6becdb94851dabd86bcbb5c2cc8e21e741cf58ac0d9c69324de75ea69e7376e3a61e5606e9e6f0a91f27e02bcec61f27c000a06a64bd07a4263287914acb1a1d72c82168137937e451c6f6c1c4cdfdbab123f3dc6b103f8ca5083877a2ef0fcce75a69d7313853dde758a4667c1e49316fc6ab07fd73046607415733f3b6f5708a7ef45b0d33a19c2d0e738c907036dfc7287b70f8e437169ff8263175031ab8aec78813e80ce4e8c301735c7809cd70b267ec19377ec7d1d415d33c6da1cfff898da7d476cda1f784d6ae97e407ed8677a0199d9d4297b70c138875b00067810f1604bc02135ba642d26a76452bdf5bfa426e69fd90628eacd9e8fa2d386fa985051c9a9a446800bd277d2a1b8bb660f800587454f90dd7fb296b3753c1d80257a97716aa01b380750974e8dc9bec4096fd95c4d1bba35c462acfc198a39d6eb9cbd4bd2eec1a2e95f6ee68c69bc0fd61bd899c18345decec8fc272a6d96dcf91dbb9a757a15ae5251cbac752af56026243bb8c14495dc97dee684704e1afbbfe76c3fee70e6452e8cc2478b2d2c76dbbd22f6fd063337d0ee95fe03d4e337dccb6151c02706cd46579320353fdb496b3a474c9ec876108b4f4af8682a370231b2c3a88459cfacc73121fa3998b89f9bc8c6f87660648417a116784128778e4643af9973232b77f8d2c92a87c3f7dbda7df34c7aa5d9b2c61f3b71f46119e38c39cb614ec6b0e4fd385d754c2d722dd60cdd5b2da99bd5919c2baed56d6a8c33f69c0006d916cf4fd581ad398f8a9e7c07f52d028c1a40e04f2280ea843bdc865caf17d698fe81c06092245a222194b9ee8a28d6c9d21771590013ef36b87870af694719fbe5b51ef2b85f57461dde5d3c160167fcc1b731b352f9d1e4c6cb404bd4cd3e5eddc48cccf100cb865f6b98725c30bbc64ca6ad4b676fc51c66359382e59de179a82a1534fc946d6db5ca18df4e5e7bd92fd287649ca44148968aee403ffbc40c558443fe9f8fbb124c604b25466587fd003b65ef19ff0a35393e269144b297dc90889e78ac7b5763711eae46498d9ff59aaffb39afb6dfe02350fb8f6398a96491a242961a990fe5cd1b3a0fa5c3ffe77919458cafa97ecbd859718fa3ea3c28a125dbd2fe336df999b8be7e8fb809151df9f10354e6c219f680d8052f8236bb0b54a7a31ad56ff8287d54abf4bb3b4ddd9d71314cc424f584ceca43109544c62cee716b3bfdf1f379afd1cc75911226b42edb22bebe7feba2657c51be3bfdf58df7d67919fc71ac6633dfe803d9e695b8229e8a1a4e35277665bc3b79f5ec26abee418727061f7f216210e0c425ff14d06315dec3d3685f16eefb93620298fb9e74a1a44ec2a6de073c28583fbe317c584e2c53121b872e4437796e89b95e398909e8509f772445fa182cda9092b4af64e009c25344d0871d8c7b43dd5a3cc7c5ec6b1aa40503728d25e78d7ae7d3c59ff356bffd645d6f755f57b706e4c7cbc07b9256a763b2913c5a5e28ee2748e94fb0cf5e8db896a01c9db43f26f0c14699a7091ba0ee7323d6bb8cef48dc3b9a05c92208d858cce19be9fd61ba709621ea58c7aae88e57c9aa4abf22c366780718e1fa7b27cb43eac8d9e634dac747ef81f656d19ed
2	2	0.2.0	{"day": "2026-12-31", "caught": "50%", "interval": "1 of 2 defects", "wait": "0.20 s", "harness_errors": 0, "saving": "0.83 s"}	\\x789ced5cdb6ee33812fd158ef66506eb18247537306f8b0106f3b2c0ce621f1a819a92289b1ddd4697244690efd80fda1fdb2a52b26547ee5c3ad37106e901ba6d8a220f8ba7aa0e2f9e3bab4d36b210d1b56c5a5595d68a2d2c955a2b8b53ee316eb30beadbf0e1c273d2c45a5849234527d34874439d0b7866b3dfa9bfb2bd15e37fa774452956ac8a4261a5d46776987216b87620fd2c0b03e164bec712ee3bbef03dce05956120e19d56265599b600225c860bab106d279ba8951200f9f0b8abea08fa6f1167d9e7f9c28afb742dbb68ffa2e350baa4505714758eef7dba5c585da3440e4fa1cd46f62dc01f4ba0665975b235f5c014c9157ebeb34a514800df9730868595ca4c360d3697c16b125f8a1ab0c308a3ed44998abc2aa1e4cebad256048c7c611a58597a0cd0bb7e872edd85955737f889868e6b334e5ddf76b84d7d67616dd47a838f42ea3a5ee0870ef75cdf0b6d3088ec36154ece8dcad10868e53253a92c13dd6c08edca2c9349a7ae653418e91e0dd9ac5529f2b304b7b75d14e7b24cd1ca4f81e9ec61523f608086fa9c8736679c4d7006dca39e13c003a8154e6026798ff4ba10e917fc903e0e982d43b482b7fb7b62daf7887d62f9a1c1a7e29f508471d70f19f369081c710f3912f80ea701e0a74012e7db06c097f410f2974a95ddb3e1baa1cdc2903b6074dff5fcc09bc07528cc03f55d0855dcb1f913281d326ff2c7ffbaf7bd1fc437525cc916c26ad537890e694338ccd42d3629faf5661c08d50361a70642f70399e0f6dd032e54750d5ca8a5689e1e3826302b785b74553346631da323918ba6684fa0841ebaa6cabf07d085554172cd458d50f23d03deca70e044457525df7efa2093271b8451a81673b2fe8e1108d00c457db92ba493c2abb2ba297591a1625465fbb7cf2ec5dd23cca2166abd932d39e028932d823542a5d5022791655b35c3686b9746c8df3080cfa1ab3f332f44e4e51a69bf2bc0a771d59bf4330894781b256810ec22a9f2f4a02b7eaa2b7fd295ed1c7585050fbb423f04473b68df7dc5a1a0f962555429ca97b1c78d684ad9b61188b2aa31324e7f1cd4217a3df2fc4a0133d351e5454d3f904645bb0930f391885cc5400ead80ef2080f479b7d376e226aa7351a2ea1d1e744d0f2606ab46992a5355ae0d842c1757db08d46437e849304c699e7eba8471ecc2a88e022f5095f4ebac9e75d6c06141e031b06ec85c0f67f89be3c7919c3c13542775e48bf005a065981b7027f461ad127c2fdd789658bfa2135f7dee5f5516be045d68bb8e4bb90f5a8b3117f3c1d399f972397896483f64e09f2403f7e2674c3f8fcb835339d59ee4549f1da654fcfe6c71603fa123e7a82367b6a33969704a7ad8ee7387718ec260b0efcb958191e6536960b4c68732f850066788f543197c28830f65f0c6cae0d4c60183b99facb7d971d23625afa60f18e3fc25ddcda904e7641f349cf6c1bde33eb0e42fad15a0001bd2e63a717497a6711c7a018d3dca90c0bd79f9ce9c6fed4fb53a55c8aa072f86f8a2593d9ead59bfc9ba5b11089a44bf42ba8de888bc95490fb8e01b9457a92422bf11db96408cddb64b68b06eaa6b8558d0cc46b8c0d0d6b2a91b1dd02c3714228d7d99508fb9aef02ded6f7ff44f3c3673665dd0f31804adc0759cd075f0fce4943f5ef4f8ed85990e90b451097f2317cca4d6a2c1adc7d18df7f61df6771eb3afea886a0944fd2b9992cfc6989f9f64473f768590bec828979486f6b11d5f947cb96bbb3e0f7c4a291e44bd951d2fa7ea7742da511a9fb6ea3f86d7b4656faa3e4f89485302436304585b115112d175b2a8bb05c9aa86941590ba6b044944976c882a0927d877d23d8dce59e26452c884a5827b491afec5a6a100c3f68d2c64391ef6cf5c08d854107b935cb42d0e5007702885af3d985999306a8935b4b13fa5f7f48887a968231845d489160c6663b96c1351cb7d6d5df9f8a07fc89c22adea31e0a632512610c234352d7ae08e1abf6fc0d394095dfa21190697128ca60bd256833bea16658af39f4b710df3ade3eec25ac3ac1d81aae17d957446f30ec39956e13083aebdff831be8601968735a8ba186c0f14fae310474e9d1d0f78eb4d43b3856be1fde59f7cd09bbb0259885ba61e043bc0ea8ebcd99852db90f4f03db0e2057042c98b111b025f4981f7a76e0390ef3dfa5b136120400c4b39d36cd556db2f5de87a0b7430f8210a94fc0cc2b7d3d7edaf1fda03ad2daa32b0c779948400793bec670c816943b442a708a8640f281642f504b692f41b7585a98d50e713c70da110b5ddaaeebf8367329a4611e32671ed9710388ce5e416026fffbaf6e83fc080cf1bc9f348caa49015c0c0329001826d605c1f99c817614371eb5d1617d84f1421b41a8d46b7598b54f56d1c38a13620f10ec72f1c92c88c0992f2f31e88a06a5bd256fa10b00a807171d062933e02154fdd1ab0457302b82c10492d8348389b55025443278c4e11126347c0762f020dba07a4bf6cea8439a2a5477280607b1321fc71f24db974893dd007fed700a0b13687528ce2b405d6584c1e01624ad7a30648ab0a1ce06fe71c9101908a8581c3e3c24a0ef49872b3be286860747c2f6b5c6322357bfdf5846bdf35a8399112bdf3018ff0983b9dc5faeb3fe031e447049d6801d86d0d9620783dec25e1b89dd8307624cbc80d101795bf074ed3a5d67d64016155286814813411d6e7be9bc506bc0abc193521d62ccc2aa912d06e76e271ef6d9a211376778716061bd976b59eff0f2dbbbdec2da91378ab7510e8b1c58077cd0f883c6ef8fc646849de3b5ad1db6e80672d77497f0dcb68f47f179678d2cd8a950b3d0d7c86ea4d254d0cc9d59289de0059b20e7e0694e6833c7f67d6efb8e3b8e44577ae9edb8096c43da39ccc72be137e332889191c407bf1480054a2d1a35b4743ee6c5fd62915cc18270d84e061b4b4ddb0294d1d171dd5bdc46edcb03206f6a2db04e5f963237071f85592be18107e85b950aad65019aa8eb5c0d3755af45aecca7bc6a5b63593c2710119279c5efcd55d72fd893de0dd35bfa55032145e85d7e532261a9074d1978c379c2a092cda589aabc96cdda3c474f373ec29fb7e7f1bd7f77525d43f8ac774beff1f7357703bc3384fce082f6dbdf5e78705bfb8d210d31a5036e9add5d4031a2c28f51a1d7aada0d938da898ded78591e863ed2897d78383e542610285d06e8e3ce74e9fbb6a2d716968e0dceb164b1dcb0ca5ba66cc7daff5ab3588e20232eab8903c63f79a5b029c1948a44a22aec1fa7a1700bd8b18d8b0ceef36b0a45fe007029c287103c11c9192765b76e29668cdb524bf66b8ebd06ef489ce065a5b1018933994840730b7e9b01f87c738f03a1e4ee26e97769defd89fdee4d81d212db097664bd0f0b8b1d1548043ef66881e6c39c88787922d17b1cc73606bbcc5ed3933b57b553423981e7be3524f56aa76e7319d805482dc8825cd1ce106aeade90fe658f78354b0feb90594a5de7d01ff913a7759b52ebc403f517a236a284015d4eebfaaa2861487efc6bdcad349cc1f9a25f692b125b7eec757e0c950341e20441bd1e26e69e22559c07d3b0d42c7f11ddc51ccabe46a7ccc43ee0a3f76396514484c4f6e997da96293315bc8e67175bbbf5d672cb63f48b7405d2ca975bf33e1185e123b4b6828139ab82e1a787eeef0085e53c0da6bc5638508d441f040b27a596ff5ce2c5ee6631033dbbe28448333a9da08b77ab72bf2b9915ddf940404c28f31caa5ee27f2f3cf847ede6d8dcfd5f8016b40dbf01d513ee397b883f680973c2ea18614b6c31cbd65add66a721d65967887bfd195b7b5c443b2a8e9f3bdb899040f536254e0f4e2c3c8c61d6974d36d9f77533e0d017a4cddc3af84ac5de21c0b50dce1c95fa40f7bf5d886ede2ddb50eecb4ba293586b1da8065038bbd5c22a186eb230323449a85694679e68960ca888963ced3613c739da5019fb2e0df655ac976457e51b724034784c8a4ea1ab75ef5a50c9174f996b8f41be7f96820e33c5b4996b08406996fc37fc26331b41e787ec8e3246436f363874b3b08c4e930f44c36d0a55e561cb2c1d253329869b5fa177c58ad7459a6b26e6b3d992d3b763c9b2d06e9a35c311dcd30c60461dc15980494547a5ec6fcccb359f2d580b2df50388c2878387f2153cde3a79009b9d3464823082a7f23bf4959432ac3c3f19200136a829b1d90e55a489b30974dbbfc8c9728b489be298c38b66727dccbec989d6518f9d389314f09790b364acdffa8e0feffd4f26c2e
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (id, repository, sha256, created_at, label, used_at, revoked_at) FROM stdin;
1	1	77127181a396d4b2cfd8f692ab6f1950b6fa9e5e5f177b8f41be6fdae949b109	2026-12-31T07:36:10.745+00:00	sample	2026-12-31T07:36:10.939+00:00	\N
2	2	dfbb92581689aac8ed55570bad9ce9c379f09777b4ea86778889b6da5f400738	2026-12-31T07:36:10.797+00:00	sample	2026-12-31T07:36:12.082+00:00	\N
3	2	6b9aabbd5b65748cf4dc1f00ab88ca0e56519d88200638f709967f979b7c42f3	2026-12-31T07:36:10.848+00:00	sample	\N	2026-12-31T07:36:10.902+00:00
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, machine, host_class, measures, has_app, seen_at) FROM stdin;
\.


--
-- Name: attempts_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.attempts_number_seq', 10, true);


--
-- Name: jobs_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.jobs_number_seq', 47, true);


--
-- Name: measurements_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.measurements_number_seq', 3, true);


--
-- Name: plans_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.plans_number_seq', 3, true);


--
-- Name: repositories_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.repositories_id_seq', 2, true);


--
-- Name: tokens_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.tokens_id_seq', 3, true);


--
-- Name: application_versions application_versions_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);


--
-- Name: application_versions application_versions_version_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);


--
-- Name: dbos_migrations dbos_migrations_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);


--
-- Name: durable_object_state durable_object_state_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);


--
-- Name: event_dispatch_kv event_dispatch_kv_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);


--
-- Name: external_objects external_objects_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);


--
-- Name: notifications notifications_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);


--
-- Name: operation_outputs operation_outputs_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);


--
-- Name: queues queues_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);


--
-- Name: queues queues_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);


--
-- Name: streams streams_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");


--
-- Name: workflow_events_history workflow_events_history_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);


--
-- Name: workflow_events workflow_events_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);


--
-- Name: workflow_input workflow_input_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: workflow_output workflow_output_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: workflow_schedules workflow_schedules_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);


--
-- Name: workflow_schedules workflow_schedules_schedule_name_key; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);


--
-- Name: workflow_status workflow_status_pkey; Type: CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: attempt_failures pk_attempt_failures; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempt_failures
    ADD CONSTRAINT pk_attempt_failures PRIMARY KEY (repository, tree);


--
-- Name: attempts pk_attempts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT pk_attempts PRIMARY KEY (number);


--
-- Name: default_branches pk_default_branches; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.default_branches
    ADD CONSTRAINT pk_default_branches PRIMARY KEY (repository);


--
-- Name: deliveries pk_deliveries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id);


--
-- Name: github_links pk_github_links; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.github_links
    ADD CONSTRAINT pk_github_links PRIMARY KEY (repository);


--
-- Name: harvests pk_harvests; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.harvests
    ADD CONSTRAINT pk_harvests PRIMARY KEY (repository, key);


--
-- Name: invocations pk_invocations; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invocations
    ADD CONSTRAINT pk_invocations PRIMARY KEY (measurement, role, subject, check_name, repeat, ordinal);


--
-- Name: jobs pk_jobs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (number);


--
-- Name: measurements pk_measurements; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.measurements
    ADD CONSTRAINT pk_measurements PRIMARY KEY (number);


--
-- Name: pins pk_pins; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pk_pins PRIMARY KEY (repository, commit);


--
-- Name: plans pk_plans; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT pk_plans PRIMARY KEY (number);


--
-- Name: pulls pk_pulls; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pulls
    ADD CONSTRAINT pk_pulls PRIMARY KEY (repository, number);


--
-- Name: repositories pk_repositories; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT pk_repositories PRIMARY KEY (id);


--
-- Name: seed_decisions pk_seed_decisions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seed_decisions
    ADD CONSTRAINT pk_seed_decisions PRIMARY KEY (repository, id);


--
-- Name: seed_packs pk_seed_packs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seed_packs
    ADD CONSTRAINT pk_seed_packs PRIMARY KEY (repository, base);


--
-- Name: seeds pk_seeds; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seeds
    ADD CONSTRAINT pk_seeds PRIMARY KEY (repository, id);


--
-- Name: session_grants pk_session_grants; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.session_grants
    ADD CONSTRAINT pk_session_grants PRIMARY KEY (session, repository);


--
-- Name: sessions pk_sessions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (id);


--
-- Name: summaries pk_summaries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT pk_summaries PRIMARY KEY (repository);


--
-- Name: tokens pk_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (id);


--
-- Name: workers pk_workers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);


--
-- Name: github_links uq_github_links_github_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.github_links
    ADD CONSTRAINT uq_github_links_github_id UNIQUE (github_id);


--
-- Name: jobs uq_jobs_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_id UNIQUE (id);


--
-- Name: jobs uq_jobs_repository_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT uq_jobs_repository_key UNIQUE (repository, key);


--
-- Name: repositories uq_repositories_name; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT uq_repositories_name UNIQUE (name);


--
-- Name: tokens uq_tokens_sha256; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_sha256 UNIQUE (sha256);


--
-- Name: idx_application_versions_owner_timestamp; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);


--
-- Name: idx_application_versions_timestamp; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);


--
-- Name: idx_external_objects_store_created_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);


--
-- Name: idx_operation_outputs_completed_at_function_name_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);


--
-- Name: idx_operation_outputs_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);


--
-- Name: idx_workflow_input_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);


--
-- Name: idx_workflow_output_retention; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);


--
-- Name: idx_workflow_status_archive_pending; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);


--
-- Name: idx_workflow_status_attributes; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);


--
-- Name: idx_workflow_status_completed_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);


--
-- Name: idx_workflow_status_deadline_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));


--
-- Name: idx_workflow_status_delayed; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);


--
-- Name: idx_workflow_status_failed; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));


--
-- Name: idx_workflow_status_forked_from; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);


--
-- Name: idx_workflow_status_in_flight_v2; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));


--
-- Name: idx_workflow_status_object; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);


--
-- Name: idx_workflow_status_object_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);


--
-- Name: idx_workflow_status_parent_workflow_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);


--
-- Name: idx_workflow_status_partition_dequeue_v3; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));


--
-- Name: idx_workflow_status_pending; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);


--
-- Name: idx_workflow_status_rate_limited; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);


--
-- Name: idx_workflow_status_schedule_name; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);


--
-- Name: idx_workflow_status_started_at; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);


--
-- Name: idx_workflow_status_suspended; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);


--
-- Name: idx_workflow_topic; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);


--
-- Name: uq_application_versions_owner_version; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);


--
-- Name: uq_application_versions_unclaimed_version; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);


--
-- Name: uq_workflow_status_dedup_id; Type: INDEX; Schema: dbos; Owner: -
--

CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);


--
-- Name: workflow_status_created_at_index; Type: INDEX; Schema: dbos; Owner: -
--

CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);


--
-- Name: ix_attempts_id_repository; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_attempts_id_repository ON public.attempts USING btree (id, repository);


--
-- Name: ix_attempts_newest; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_newest ON public.attempts USING btree (repository, number);


--
-- Name: ix_attempts_repository; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_attempts_repository ON public.attempts USING btree (repository);


--
-- Name: ix_deliveries_guid; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_guid ON public.deliveries USING btree (guid);


--
-- Name: ix_deliveries_received_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_received_at ON public.deliveries USING btree (received_at);


--
-- Name: ix_jobs_due_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_due_at ON public.jobs USING btree (due_at);


--
-- Name: ix_jobs_kind_requested_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_kind_requested_at ON public.jobs USING btree (kind, requested_at);


--
-- Name: ix_jobs_repository_kind_number; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_jobs_repository_kind_number ON public.jobs USING btree (repository, kind, number);


--
-- Name: ix_measurements_repository_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_measurements_repository_id ON public.measurements USING btree (repository, id);


--
-- Name: ix_plans_newest; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_plans_newest ON public.plans USING btree (repository, number);


--
-- Name: ix_plans_repository; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_plans_repository ON public.plans USING btree (repository);


--
-- Name: ix_pulls_repository_awaiting; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_pulls_repository_awaiting ON public.pulls USING btree (repository, awaiting);


--
-- Name: notifications notifications_destination_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: streams streams_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: workflow_events_history workflow_events_history_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: workflow_events workflow_events_workflow_uuid_fkey; Type: FK CONSTRAINT; Schema: dbos; Owner: -
--

ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;


--
-- Name: default_branches fk_default_branches_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.default_branches
    ADD CONSTRAINT fk_default_branches_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: github_links fk_github_links_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.github_links
    ADD CONSTRAINT fk_github_links_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: invocations fk_invocations_measurement; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invocations
    ADD CONSTRAINT fk_invocations_measurement FOREIGN KEY (measurement) REFERENCES public.measurements(number);


--
-- Name: jobs fk_jobs_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: pins fk_pins_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT fk_pins_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: pulls fk_pulls_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pulls
    ADD CONSTRAINT fk_pulls_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: session_grants fk_session_grants_session; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.session_grants
    ADD CONSTRAINT fk_session_grants_session FOREIGN KEY (session) REFERENCES public.sessions(id) ON DELETE CASCADE;


--
-- Name: summaries fk_summaries_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT fk_summaries_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- Name: tokens fk_tokens_repository; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_repository FOREIGN KEY (repository) REFERENCES public.repositories(id);


--
-- PostgreSQL database dump complete
--

\unrestrict mgYPluKL24R6O8z1jRs099tuC9s0ri53ahnJrJu9qMhbRCPy8g05rfMrdy17eUT

